from wordline.cli import main

main(prog_name="wordline")
