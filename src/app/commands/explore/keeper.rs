//! Writes the scripts that reproduce runs.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use protocol::Id;
use runner::explore::Run;

use crate::content::LoadedScenario;
use crate::recordings::data_folder;

/// Only a file that begins so is ever replaced or removed.
const MARK: &str = "# Written by `cyclorama explore`, which may replace it unless you delete this line.";

pub struct Keeper {
    scenario: PathBuf,
    folder: PathBuf,
    /// What `play` takes unless it is told otherwise.
    usual_role: Id,
}

impl Keeper {
    /// Fails before any run is played, if the folder cannot be made.
    pub fn open(scenario: &Path, loaded: &LoadedScenario, out: Option<&Path>) -> Result<Self> {
        let folder = match out {
            Some(out) => out.into(),
            None => data_folder()?.join("explored").join(&loaded.name),
        };
        std::fs::create_dir_all(&folder).map_err(|cause| anyhow!("cannot make {}: {cause}", folder.display()))?;
        if out.is_none() {
            let earlier = std::fs::read_dir(&folder)?.flatten().map(|entry| entry.path());
            earlier.filter(|path| is_marked(path)).try_for_each(std::fs::remove_file)?;
        }
        let usual_role = loaded.scenario.entities.id(loaded.scenario.lead).clone();
        Ok(Self { scenario: scenario.into(), folder, usual_role })
    }

    /// Gives the command that plays it.
    pub fn keep(&self, name: &str, run: &Run) -> Result<String> {
        let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
        let names = (1..100).map(|copy| if copy == 1 { format!("{name}.txt") } else { format!("{name}-{copy}.txt") });
        let is_free = |path: &PathBuf| path.symlink_metadata().is_err() || is_marked(path);
        let path = names.map(|name| self.folder.join(name)).find(is_free).unwrap_or_default();
        ensure!(path.file_name().is_some(), "{} has too many scripts called {name}", self.folder.display());
        let mut command = format!("cyclorama play {} {} --seed {}", quoted(&self.scenario), quoted(&path), run.seed);
        command.extend(run.variant.iter().map(|variant| format!(" --variant {}", quoted(Path::new(variant.as_str())))));
        command.extend((run.role != self.usual_role).then(|| format!(" --role {}", run.role)));
        let text = format!(
            "{MARK}\n# The trainee is {}.\n# {}\n{}",
            run.temperament.word(),
            command.replace('\n', " "),
            run.script
        );
        std::fs::write(&path, text).map_err(|cause| anyhow!("cannot write {}: {cause}", path.display()))?;
        Ok(command)
    }
}

fn is_marked(path: &Path) -> bool {
    let mut start = [0; MARK.len()];
    path.symlink_metadata().is_ok_and(|about| about.is_file())
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == MARK.as_bytes()
}

/// As one word for a shell.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "-_./".contains(letter));
    match (is_plain, cfg!(windows)) {
        (true, _) => text,
        (false, true) => format!("\"{text}\""),
        (false, false) => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
