web: wordline serve
