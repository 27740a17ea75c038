"""The page and the HTTP API. Like the command, they only read questions and pass answers on."""
