//! Registering the two kernelspecs with Jupyter. They are the same files that the wheel ships.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use jupyter_protocol::JupyterKernelspec;

use crate::memory::Memory;

/// Where the kernelspecs go.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Place {
    /// For this user, in every environment (the default)
    #[arg(long)]
    user: bool,
    /// In the current Python environment
    #[arg(long)]
    sys_prefix: bool,
    /// In DIR/share/jupyter
    #[arg(long, value_name = "DIR")]
    prefix: Option<PathBuf>,
}

pub fn install(place: &Place, memory: Memory) -> Result<()> {
    let program = env::current_exe().context("cannot tell where this program is")?;
    let program = program.to_str().context("the path of this program is not UTF-8")?;
    let kernels = place.kernels_folder()?;
    for kernelspec in KERNELSPECS {
        let folder = kernels.join(kernelspec.name);
        kernelspec
            .write(&folder, program, memory)
            .with_context(|| format!("cannot write {}", folder.display()))?;
        println!("Installed {} in {}", kernelspec.name, folder.display());
    }
    Ok(())
}

pub fn uninstall(place: &Place) -> Result<()> {
    let kernels = place.kernels_folder()?;
    for Kernelspec { name, .. } in KERNELSPECS {
        let folder = kernels.join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)
                .with_context(|| format!("cannot remove {}", folder.display()))?;
            println!("Removed {}", folder.display());
        } else {
            println!("{name} is not installed in {}", kernels.display());
        }
    }
    Ok(())
}

struct Kernelspec {
    name: &'static str,
    json: &'static [u8],
    logos: [(&'static str, &'static [u8]); 3],
}

macro_rules! kernelspec {
    ($name:literal) => {
        Kernelspec {
            name: $name,
            json: kernelspec!($name, "kernel.json"),
            logos: [
                ("logo-32x32.png", kernelspec!($name, "logo-32x32.png")),
                ("logo-64x64.png", kernelspec!($name, "logo-64x64.png")),
                ("logo-svg.svg", kernelspec!($name, "logo-svg.svg")),
            ],
        }
    };
    ($name:literal, $file:literal) => {
        include_bytes!(concat!(
            "../../install/wheel/data/share/jupyter/kernels/",
            $name,
            "/",
            $file
        ))
    };
}

const KERNELSPECS: &[Kernelspec] = &[kernelspec!("stackbook"), kernelspec!("stackbook-c")];

impl Kernelspec {
    fn write(&self, folder: &Path, program: &str, memory: Memory) -> Result<()> {
        let mut spec: JupyterKernelspec = serde_json::from_slice(self.json)?;
        spec.argv[0] = program.to_owned();
        spec.argv.extend(memory.arguments());
        fs::create_dir_all(folder)?;
        // Going through a `Value` sorts the keys, so installing again gives the same bytes.
        fs::write(folder.join("kernel.json"), format!("{:#}\n", serde_json::to_value(spec)?))?;
        for (name, bytes) in self.logos {
            fs::write(folder.join(name), bytes)?;
        }
        Ok(())
    }
}

impl Place {
    fn kernels_folder(&self) -> Result<PathBuf> {
        let data = match &self.prefix {
            Some(prefix) => prefix.join("share/jupyter"),
            None if self.sys_prefix => python_prefix()?.join("share/jupyter"),
            None => user_data_folder().context("cannot find your home folder; use --prefix")?,
        };
        Ok(data.join("kernels"))
    }
}

/// The folder that `jupyter --data-dir` prints.
fn user_data_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if let Some(folder) = variable("JUPYTER_DATA_DIR") {
        Some(folder)
    } else if cfg!(windows) {
        Some(variable("APPDATA")?.join("jupyter"))
    } else if cfg!(target_os = "macos") {
        Some(env::home_dir()?.join("Library/Jupyter"))
    } else {
        let share = variable("XDG_DATA_HOME").or(env::home_dir().map(|h| h.join(".local/share")));
        Some(share?.join("jupyter"))
    }
}

/// Asks the Python beside this program, as in a venv that is not active, or else the one on `PATH`.
fn python_prefix() -> Result<PathBuf> {
    let name = format!("{}{EXE_SUFFIX}", if cfg!(windows) { "python" } else { "python3" });
    let beside = env::current_exe()?.with_file_name(&name);
    let python = if beside.exists() { beside } else { name.into() };
    let advice = || format!("cannot ask {} for its prefix; use --prefix", python.display());
    let answer = Command::new(&python)
        .args(["-X", "utf8", "-c", "import sys; print(sys.prefix, end='')"])
        .output()
        .with_context(advice)?;
    ensure!(answer.status.success(), advice());
    Ok(String::from_utf8(answer.stdout)?.into())
}
