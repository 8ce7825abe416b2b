"""Seeded generators of programs that put the allocator under pressure."""
