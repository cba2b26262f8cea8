//! The arguments of `stackbook`, and which module serves each command.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueEnum};
use stackbook_notebook::{Choice, Language, Layout, Rules};

use crate::memory::Memory;
use crate::{install, jupyter, run};

pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Kernel { language, connection_file, memory, .. } => {
            crate::memory::keep_large_blocks_apart();
            jupyter::serve(&connection_file, language.into(), memory.limits())
                .map(|()| ExitCode::SUCCESS)
        }
        Command::Install { place, memory } => {
            install::install(&place, memory).map(|()| ExitCode::SUCCESS)
        }
        Command::Uninstall(place) => install::uninstall(&place).map(|()| ExitCode::SUCCESS),
        Command::Run {
            sources,
            layout,
            rules,
            pictures,
            html,
            no_solutions,
            save_files,
            grading,
            memory,
            arguments,
        } => {
            sources.check().unwrap_or_else(|error| error.exit());
            run::run(run::Options {
                sources,
                layout,
                rules: Rules::default().with(rules.into_iter().flatten()),
                pictures: *pictures,
                html,
                omits_solutions: no_solutions,
                save_files,
                grading: *grading,
                limits: memory.limits(),
                arguments,
            })
        }
    };
    outcome.unwrap_or_else(|error| {
        crate::system::log(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}

/// See how programs use memory: a Jupyter kernel that runs Mini and C and draws the stack and heap.
#[derive(Parser)]
#[command(name = "stackbook", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a notebook, or a program: C if its files end in .c or .cpp, else Mini
    #[command(after_help = "Lines that start with `// %%` separate cells.\n\n\
        The exit status is the program's own, 65 if it was rejected, 66 if it could not be read,\n\
        or 70 if it faulted.")]
    Run {
        #[command(flatten)]
        sources: run::SourceOptions,
        /// How stack frames are laid out
        #[arg(long, value_name = "NAME", default_value = Layout::DEFAULT.name)]
        #[arg(value_parser = layout_parser())]
        layout: &'static Layout,
        /// Run under other rules, such as passing=name,scope=dynamic
        #[arg(long, value_name = "NAME=VALUE,…", value_parser = Choice::list)]
        rules: Vec<Choices>,
        #[command(flatten)]
        pictures: Box<run::PictureOptions>,
        /// Also write the cells and their outputs as one self-contained page
        #[arg(long, value_name = "OUT")]
        html: Option<PathBuf>,
        /// Leave the cells that are tagged `solution` off that page, where they are otherwise folded
        #[arg(long, requires = "html")]
        no_solutions: bool,
        /// Copy the files that the program writes, which otherwise stay in memory, into this folder
        #[arg(long, value_name = "DIR")]
        save_files: Option<PathBuf>,
        #[command(flatten)]
        memory: Memory,
        /// Arguments for the program's main
        #[arg(last = true, value_name = "ARGS")]
        arguments: Vec<String>,
        #[command(flatten)]
        grading: Box<run::GradingOptions>,
    },
    /// Register the Mini and C kernels with Jupyter
    Install {
        #[command(flatten)]
        place: install::Place,
        #[command(flatten)]
        memory: Memory,
    },
    /// Remove both kernels from Jupyter
    Uninstall(install::Place),
    /// Serve a connection file (Jupyter runs this)
    Kernel {
        /// The language of cells that do not name one
        #[arg(long, value_enum, default_value = "mini")]
        language: LanguageName,
        /// The connection file that Jupyter wrote
        #[arg(short = 'f', long, value_name = "FILE")]
        connection_file: PathBuf,
        #[command(flatten)]
        memory: Memory,
        /// `jupyter run` and `jupyter console` append their own arguments to a kernel's.
        #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
        _client_arguments: Vec<String>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum LanguageName {
    Mini,
    C,
}

/// One `--rules`. Under its own name, clap takes it for one value.
type Choices = Vec<Choice>;

fn layout_parser() -> impl TypedValueParser<Value = &'static Layout> {
    PossibleValuesParser::new(Layout::ALL.iter().map(|layout| layout.name))
        .try_map(|name| Layout::named(&name).ok_or("there is no such layout"))
}

impl From<LanguageName> for Language {
    fn from(name: LanguageName) -> Language {
        match name {
            LanguageName::Mini => Language::Mini,
            LanguageName::C => Language::C,
        }
    }
}
