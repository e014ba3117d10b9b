"""What all sections of a study share: its config, roles, members and plan, and the common designs."""
