"""The GM's desk. Every override goes on the public record."""
