"""Put an implementation through the cases, and judge its answers together."""
