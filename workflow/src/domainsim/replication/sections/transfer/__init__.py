"""How the measures, and the models of 3.4.3, carry over to a second corpus (3.4.4)."""
