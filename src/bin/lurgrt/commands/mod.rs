//! One file per command. Each has its `Args`, whose doc comment is its help, and a `run`.

use crate::Answer;

macro_rules! commands {
    ($($(#[$meta:meta])* $variant:ident $module:ident,)*) => {
        #[derive(Debug, clap::Subcommand)]
        pub enum Command {
            $($(#[$meta])* $variant($module::Args),)*
        }

        impl Command {
            pub fn run(self) -> anyhow::Result<Answer> {
                match self { $(Self::$variant(args) => $module::run(&args)),* }
            }
        }
    };
}

mod compile_wgsl;
mod completions;
mod convert;
mod diff;
mod explain;
mod fuzz;
mod generate;
mod inspect;
mod man;
mod mutate;
mod pack;
mod plan;
mod shrink;
mod unpack;
mod validate;

commands! {
    Validate validate,
    Inspect inspect,
    Convert convert,
    Unpack unpack,
    Pack pack,
    Diff diff,
    Plan plan,
    Generate generate,
    Mutate mutate,
    Shrink shrink,
    Fuzz fuzz,
    Explain explain,
    Completions completions,
    Man man,
    #[command(hide = true)]
    CompileWgsl compile_wgsl,
}
