"""The Pathmark service. Its Python modules are internal: use the HTTP API or the command line."""
