"""What `wordline doctor` looks at. A check takes the settings and yields its findings."""
