from server.launcher.cli import main

main(prog_name="elanthia")
