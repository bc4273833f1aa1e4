"""The ``monoise`` command, a subcommand a module. Each imports its work only when it runs."""
