//! One file per command. Each has its `Args` and a `run`.

use crate::Answer;

macro_rules! commands {
    ($($(#[$meta:meta])* $variant:ident $module:ident,)*) => {
        #[derive(Debug, clap::Subcommand)]
        // Building every command's arguments would be half of the work of a run on one file.
        #[command(defer = true)]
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
    /// Give the engine's verdict on packages, with the field, the offset and the repair
    Validate validate,
    /// Show what a package holds, as a summary, a picture or annotated bytes
    Inspect inspect,
    /// Convert packages to another version, or refuse where the picture could change
    Convert convert,
    /// Write a package as package.json and shader files, to read, edit and keep in git
    ///
    /// Unpacking into the same folder again updates the files that were not edited since. If one was edited, nothing is
    /// written.
    Unpack unpack,
    /// Build a package from a folder with package.json and shader files
    ///
    /// The package is validated first, and an invalid one is not written. Nothing outside the folder is read.
    Pack pack,
    /// Show what differs in meaning between two packages
    ///
    /// The two may have different versions. Passes are paired by name, and so are resources if both packages have a
    /// sidecar. Text shaders get a unified diff.
    Diff diff,
    /// Say whether a package will hot-reload on a device, by which steps, and at what memory cost
    Plan plan,
    /// Write valid or faulty packages for testing a decoder, with the verdict that each should get
    ///
    /// The edges of the format come first, then random packages. The same arguments give the same files on every machine.
    /// The verdicts go to expected.tsv in the same folder.
    Generate generate,
    /// Write valid or faulty variants of your own packages, with the verdict that each should get
    ///
    /// Each variant has one change. The same arguments give the same files on every machine. The verdicts go to
    /// expected.tsv in the same folder. An input must validate without an error.
    Mutate mutate,
    /// Make a file smaller while a command keeps behaving the same
    ///
    /// The file need not be valid. Records go first, then bytes. A smaller file is kept if the command ends as it did on
    /// the original: with the same exit code, by the same signal, or by hanging. Where it exits, lurgrt's own verdict must
    /// stay too, so that a rejected file does not shrink to an empty one.
    Shrink shrink,
    /// Test another decoder on valid and faulty packages
    ///
    /// The decoder exits with 0 to accept a package and with 1 to reject it. Any other exit code or a signal is a crash,
    /// and a timeout is a hang. Disagreements with the engine's verdict are grouped by cause, and one of each is shrunk and
    /// saved with the command that replays it.
    Fuzz fuzz,
    /// Say what a diagnostic code means, or list them all
    Explain explain,
    /// Print a completion script for a shell
    Completions completions,
    /// Write a man page for each command
    Man man,
    #[command(hide = true)]
    /// Compile the WGSL on standard input, and print the verdict. Internal: the output may change.
    CompileWgsl compile_wgsl,
}
