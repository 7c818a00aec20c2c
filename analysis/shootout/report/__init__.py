"""Write-ups that a blog can cite, and re-running a saved result."""
