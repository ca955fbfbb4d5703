//! Bundles the console into `OUT_DIR/console`, for the app to embed. Nothing is written to the source tree.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const SOURCE: &str = "operator-ui";
const MANIFESTS: [&str; 2] = ["package.json", "package-lock.json"];
const OLDEST_NODE: u32 = 18;
const NEEDS_NODE: &str = "Building Cyclorama's console needs Node.js 18 or later, with npm. \
    On Debian or Ubuntu: sudo apt-get install nodejs npm";

fn main() -> ExitCode {
    for watched in ["src", "tsconfig.json"].into_iter().chain(MANIFESTS) {
        println!("cargo::rerun-if-changed={SOURCE}/{watched}");
    }
    // The compiler knows which files were embedded, but not when a folder gains one.
    for embedded in ["scenarios", "starter", "venue-config", "audio"] {
        println!("cargo::rerun-if-changed={embedded}");
    }
    match bundle() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn bundle() -> Result<(), String> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    check_node()?;
    let esbuild = install_bundler(&out.join("bundler"))?;
    let page = out.join("console");
    run(Command::new("node")
        .arg(esbuild)
        .current_dir(Path::new(SOURCE).join("src"))
        .env("NODE_PATH", out.join("bundler/node_modules"))
        .args(pages()?)
        .arg("capture-worklet=media/capture-worklet.ts")
        .args(["--loader:.html=copy", "--loader:.woff2=file"])
        .args(["--bundle", "--minify", "--format=esm", "--target=es2022", "--log-level=warning"])
        .arg(format!("--outdir={}", page.display())))?;
    Ok(())
}

/// Each page, with the script and style sheet of its name. `index.html` has those of `console`.
fn pages() -> Result<Vec<String>, String> {
    let files = fs::read_dir(Path::new(SOURCE).join("src")).map_err(|cause| format!("{SOURCE}/src: {cause}"))?;
    let names = files.flatten().filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".html")?.to_owned()));
    let with_parts = |name: String| {
        let stem = if name == "index" { "console" } else { &name };
        [format!("{name}.html"), format!("{stem}.ts"), format!("{stem}.css")]
    };
    Ok(names.flat_map(with_parts).collect())
}

fn check_node() -> Result<(), String> {
    let version = run(Command::new("node").arg("--version")).map_err(|cause| format!("{NEEDS_NODE}\n({cause})"))?;
    let major = version.trim_start_matches('v').split('.').next().and_then(|major| major.parse::<u32>().ok());
    if major >= Some(OLDEST_NODE) { Ok(()) } else { Err(format!("{NEEDS_NODE}\n(found {})", version.trim())) }
}

/// Installs esbuild and what it bundles, and none of the development tools, unless they are there from an earlier build.
fn install_bundler(folder: &Path) -> Result<PathBuf, String> {
    let file_error = |cause| format!("cannot set up the console's bundler in {}: {cause}", folder.display());
    let lock = fs::read(Path::new(SOURCE).join("package-lock.json")).map_err(file_error)?;
    // Written last, so that an interrupted install is never taken for a whole one.
    let stamp = folder.join("installed-lock.json");
    if fs::read(&stamp).ok().as_ref() != Some(&lock) {
        fs::create_dir_all(folder).map_err(file_error)?;
        for name in MANIFESTS {
            let bytes = fs::read(Path::new(SOURCE).join(name)).map_err(file_error)?;
            fs::write(folder.join(name), bytes).map_err(file_error)?;
        }
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        // With its install script left unrun, bin/esbuild stays a Node program that finds the native one.
        run(Command::new(npm).current_dir(folder).args(["ci", "--omit=dev", "--ignore-scripts", "--no-audit"]))
            .map_err(|cause| format!("{NEEDS_NODE}\nThe first build downloads esbuild with npm, but {cause}"))?;
        fs::write(stamp, lock).map_err(file_error)?;
    }
    Ok(folder.join("node_modules/esbuild/bin/esbuild"))
}

fn run(command: &mut Command) -> Result<String, String> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|cause| format!("{program} cannot be run: {cause}"))?;
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else {
        Err(format!("{program} failed:\n{}", String::from_utf8_lossy(&output.stderr)))
    }
}
