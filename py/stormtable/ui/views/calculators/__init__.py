"""The calculators: as a scratch that answers a link alone, and with the table's settings."""
