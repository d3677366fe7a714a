-- usage: nvim --clean -l scripts/benchmark-editor.lua TFMIGRATE FILE
-- Times the language server on a file that declares a variable, in its repository. Nothing is saved. Linux only.

local EDITS, RENAMES = 1000, 9

---@param action fun()
---@return number milliseconds
local function time(action)
  local start = vim.uv.hrtime()
  action()
  return (vim.uv.hrtime() - start) / 1e6
end

---@param times number[]
---@return number
local function median(times)
  table.sort(times)
  return times[math.ceil(#times / 2)]
end

---@return string
local function server_memory()
  local server = vim.api.nvim_get_proc_children(vim.uv.os_getpid())[1]
  return table.concat(vim.fn.readfile(("/proc/%d/status"):format(server))):match("VmRSS:%s*(%d+ kB)")
end

local published = 0
---@param count integer
local function await_diagnostics(count)
  while published < count do
    vim.wait(1000, function() return published >= count end, 0)
  end
end

vim.cmd.edit(vim.fn.fnameescape(arg[2]))
local client = vim.lsp.get_client_by_id(vim.lsp.start({
  cmd = { arg[1], "lsp" },
  root_dir = vim.fs.root(0, ".git") or vim.uv.cwd(),
  flags = { debounce_text_changes = 0 },
  handlers = { ["textDocument/publishDiagnostics"] = function() published = published + 1 end },
}))
print(("first diagnostics: %.0f ms"):format(time(function() await_diagnostics(1) end)))

local times = {}
vim.api.nvim_buf_set_lines(0, -1, -1, true, { "" })
await_diagnostics(2)
for edit = 1, EDITS do
  times[edit] = time(function()
    vim.api.nvim_buf_set_lines(0, -2, -1, true, { ('locals { edit = "${%d}" }'):format(edit) })
    await_diagnostics(edit + 2)
  end)
  if edit == 10 or edit == EDITS then print(("memory after %d edits: %s"):format(edit, server_memory())) end
end
print(("diagnostics after an edit: %.0f ms"):format(median(times)))

assert(vim.fn.search([[^variable "\zs]]) > 0, "the file declares no variable")
local rename = vim.tbl_extend("error", vim.lsp.util.make_position_params(0, "utf-8"), { newName = "renamed" })
times = {}
for attempt = 1, RENAMES do
  times[attempt] = time(function() assert(client:request_sync("textDocument/rename", rename, 60000).result) end)
end
print(("rename: %.0f ms"):format(median(times)))
