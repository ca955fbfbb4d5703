//! A real OpenXR runtime with a simulated headset, as `scripts/setup-monado` unpacks it.
//!
//! It is built for a newer C library than the system may have, so both it and its client run on its own libraries.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{Sandbox, Started, wait_for};

const SETTINGS: [(&str, &str); 5] = [
    ("SIMULATED_ENABLE", "1"),
    ("SIMULATED_LEFT", "simple"),
    ("SIMULATED_RIGHT", "simple"),
    ("XRT_COMPOSITOR_NULL", "1"),
    ("XRT_NO_STDIN", "1"),
];

pub struct Monado<'a> {
    sandbox: &'a Sandbox,
    root: PathBuf,
    libraries: PathBuf,
}

impl<'a> Monado<'a> {
    /// Says so if it is missing.
    pub fn find(sandbox: &'a Sandbox) -> Option<Self> {
        let in_the_cache = || dirs::cache_dir().unwrap().join("cyclorama-monado");
        let folder = std::env::var_os("CYCLORAMA_MONADO").map_or_else(in_the_cache, PathBuf::from);
        if !folder.join("complete").exists() {
            // Written directly, since the harness hides what a test that passes prints.
            writeln!(std::io::stderr(), "skipped: there is no Monado; scripts/setup-monado fetches it").ok();
            return None;
        }
        let root = folder.join("root");
        let libraries = entry_of(&root.join("usr/lib"), "-linux-gnu");
        std::os::unix::fs::symlink(entry_of(&libraries, "ld-linux"), sandbox.path("ld.so")).unwrap();
        copy_with_a_local_loader(&sandbox.path("cyclorama"));
        Some(Self { sandbox, root, libraries })
    }

    fn library_path(&self) -> std::ffi::OsString {
        let folders = ["", "blas", "lapack", "pulseaudio", "libproxy", ".."].map(|name| self.libraries.join(name));
        std::env::join_paths(folders).unwrap()
    }

    fn use_its_driver(&self, command: &mut Command) {
        let driver = self.root.join("usr/share/vulkan/icd.d/lvp_icd.json");
        command.env("VK_DRIVER_FILES", driver).env("VK_LOADER_LAYERS_DISABLE", "~implicit~");
        command.env("XDG_RUNTIME_DIR", self.sandbox.path("")).env("XDG_CONFIG_HOME", self.sandbox.path("config"));
    }

    pub fn start(&self) -> Started {
        let socket = self.sandbox.path("monado_comp_ipc");
        std::fs::remove_file(&socket).ok();
        let mut command = Command::new("setpriv");
        // Root's would take real-time priority, and starve the program on a small machine.
        if self.sandbox.path("").metadata().unwrap().uid() == 0 {
            command.args(["--bounding-set", "-sys_nice"]);
        }
        command.arg(self.sandbox.path("ld.so")).arg("--library-path").arg(self.library_path());
        command.arg(self.root.join("usr/bin/monado-service")).envs(SETTINGS);
        self.use_its_driver(&mut command);
        let log = File::create(self.sandbox.path("monado.txt")).unwrap();
        command.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log);
        let mut service = Started(command.spawn().unwrap());
        wait_for("Monado to listen", || {
            assert_eq!(service.0.try_wait().unwrap(), None, "{}", self.sandbox.read("monado.txt"));
            socket.exists().then_some(())
        });
        service
    }

    /// As [`Sandbox::command`], but able to join this runtime.
    pub fn command(&self, arguments: &str) -> Command {
        let (usual, mut command) = (self.sandbox.command(arguments), Command::new(self.sandbox.path("cyclorama")));
        command.args(usual.get_args()).current_dir(self.sandbox.path(""));
        for (name, value) in usual.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        self.use_its_driver(&mut command);
        command.env("XR_RUNTIME_JSON", self.root.join("usr/share/openxr/1/openxr_monado.json"));
        command.env("LD_LIBRARY_PATH", self.library_path());
        command
    }
}

fn entry_of(folder: &Path, part_of_name: &str) -> PathBuf {
    let mut entries = std::fs::read_dir(folder).unwrap().flatten();
    entries.find(|entry| entry.file_name().to_string_lossy().contains(part_of_name)).unwrap().path()
}

/// Started by way of a loader, the program would take that for itself when it starts its child processes.
/// So the copy names `./ld.so` as its loader, in place of the system's.
fn copy_with_a_local_loader(copy: &Path) {
    let mut program = std::fs::read(env!("CARGO_BIN_EXE_cyclorama")).unwrap();
    let start = program.windows(4).position(|bytes| bytes == b"/lib").unwrap();
    let end = start + program[start..].iter().position(|&byte| byte == 0).unwrap();
    assert!(String::from_utf8_lossy(&program[start..end]).contains("ld-linux"));
    program[start..end].fill(0);
    program[start..start + 7].copy_from_slice(b"./ld.so");
    // Written here, it could still be open in another test's fork when it is run, which is refused.
    let mut install = Command::new("install").arg("/dev/stdin").arg(copy).stdin(Stdio::piped()).spawn().unwrap();
    install.stdin.take().unwrap().write_all(&program).unwrap();
    assert!(install.wait().unwrap().success());
}
