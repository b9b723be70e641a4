"""What the product does, from request to reply. An operation knows nothing of HTTP or of where it runs."""
