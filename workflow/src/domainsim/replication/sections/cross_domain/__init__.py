"""How well each measure predicts accuracy across domains (3.4.2): the central experiment."""
