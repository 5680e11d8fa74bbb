"""The `standfirst` command: the library's commands and the service's."""
