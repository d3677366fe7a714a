ruleDirs: [rules]
languageGlobs:
  hcl: ["*.tf"]
