fn main() -> std::process::ExitCode {
    stackbook::command_line::main()
}
