//! Builds the page with Vite, and lists its files for `src/http/page.rs` to embed.
//!
//! The work is done on a copy in `OUT_DIR`, so a build changes nothing among the sources.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, bail, ensure};

const SOURCES: [&str; 6] =
    ["src", "index.html", "package.json", "package-lock.json", "tsconfig.json", "vite.config.ts"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const NODE_NEEDED: &str = "lucena-server's page is built with Node.js (20.19 or later) and npm. \
    Install them and build again. The engine itself, `cargo run --release`, needs only Rust";

fn main() {
    if let Err(error) = build() {
        format!("{error:#}").lines().for_each(|line| println!("cargo::error={line}"));
    }
}

fn build() -> anyhow::Result<()> {
    let output = PathBuf::from(env::var_os("OUT_DIR").context("OUT_DIR is not set")?);
    let workshop = output.join("web");
    let _ = fs::remove_dir_all(workshop.join("src"));
    fs::create_dir_all(&workshop)?;
    for source in SOURCES {
        println!("cargo::rerun-if-changed=web/{source}");
        copy(&Path::new("web").join(source), &workshop.join(source))
            .with_context(|| format!("cannot copy web/{source}"))?;
    }

    run("node", &["--version"], &workshop)?;
    let (lock, installed) = (workshop.join("package-lock.json"), workshop.join("installed.json"));
    if fs::read(&installed).ok() != Some(fs::read(&lock)?) {
        run(NPM, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"], &workshop)?;
        fs::copy(lock, installed)?;
    }
    run(NPM, &["run", "build", "--", "--outDir=../page", "--emptyOutDir"], &workshop)?;
    Ok(fs::write(output.join("assets.rs"), list_assets(&output.join("page/assets"))?)?)
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}

fn run(program: &str, arguments: &[&str], folder: &Path) -> anyhow::Result<()> {
    let output = match Command::new(program).args(arguments).current_dir(folder).output() {
        Ok(output) => output,
        Err(error) => bail!("`{program}` cannot be run: {error}\n{NODE_NEEDED}"),
    };
    ensure!(
        output.status.success(),
        "`{program} {}` failed:\n{}\n{NODE_NEEDED}",
        arguments.join(" "),
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(())
}

fn list_assets(folder: &Path) -> anyhow::Result<String> {
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    paths.sort();
    let mut list = String::new();
    for path in paths {
        let media_type = match path.extension().and_then(|extension| extension.to_str()) {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => bail!("no media type is known for {}", path.display()),
        };
        let name = path.file_name().unwrap_or_default();
        writeln!(list, "({name:?}, {media_type:?}, include_bytes!({path:?})),")?;
    }
    Ok(format!("[\n{list}]"))
}
