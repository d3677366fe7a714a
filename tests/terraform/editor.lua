-- What a user does in `editor.rs`. Nothing is saved until the end.

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), "timed out waiting for " .. what)
end

local function shows(text)
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n"):find(text, 1, true) ~= nil
end

-- A script types faster than Neovim sends its changes by default.
vim.lsp.config("tfmigrate", { flags = { debounce_text_changes = 0 } })

vim.cmd.edit(vim.fn.fnameescape("my app/main.tf"))
wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
vim.api.nvim_buf_set_lines(0, -1, -1, true, {
  "locals {",
  '  label = "größe 🚀 ${module.db.id}"',
  '  port  = "${module.db.port}"',
  "}",
})

vim.fn.search([[db\.\zsid]])
vim.lsp.buf.rename("arn")
wait_for("the rename", function() return shows("module.db.arn}") end)

wait_for("a diagnostic", function() return #vim.diagnostic.get(0, { lnum = 5 }) == 1 end)
vim.fn.search([[db\.port]])
vim.lsp.buf.code_action({ apply = true, context = { only = { "quickfix" } } })
wait_for("the quick fix", function() return shows("= module.db.port") end)

local refusal
vim.notify = function(message) refusal = message end
vim.fn.search([[db\.\zsarn]])
vim.lsp.buf.rename("port")
wait_for("the refusal", function() return refusal ~= nil end)
io.stdout:write(refusal)

vim.cmd.wall()
