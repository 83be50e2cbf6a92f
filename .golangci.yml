version: "2"
linters:
  default: standard
  enable: [errorlint, ineffassign, misspell, unconvert, unparam, wastedassign]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
