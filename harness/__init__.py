"""What the tests and the tools both use to run Wordline. It imports neither of them."""
