"""Rules, records and rivals. The games know nothing of learning."""
