//! The options of `stackbook run` that choose a picture, and say what to do with it.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stackbook_notebook::{
    Arrival, ErrorOutput, Host, Image, Notebook, Saving, Style, View, complete,
};

#[derive(Args)]
pub struct PictureOptions {
    /// How pictures are drawn
    #[arg(long, value_name = "NAME", default_value = View::default().name())]
    #[arg(value_parser = view_parser())]
    view: View,
    /// Draw the newest frame on top
    #[arg(long)]
    flip: bool,
    /// Draw memory as it was just before this line ran
    #[arg(long, value_name = "[FILE:]LINE", value_parser = parse_line)]
    at: Option<(Option<String>, u32)>,
    /// With --at: when the line ran for the Nth time, not the first
    #[arg(long, value_name = "N", requires = "at", value_parser = clap::value_parser!(u64).range(1..))]
    visit: Option<u64>,
    /// Write that picture, or else the program's last one, to an .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = parse_image)]
    save: Option<(String, Image)>,
}

impl PictureOptions {
    pub fn style(&self) -> Style {
        Style { view: self.view, is_flipped: self.flip, ..Style::default() }
    }

    /// Does what `--at` and `--save` ask, once the files at these `paths` have run.
    pub fn draw(&self, notebook: &mut Notebook, paths: &[&str], host: &mut dyn Host) -> Result<()> {
        let failed = |error: ErrorOutput| anyhow!(error.message);
        if let Some((file, line)) = &self.at {
            let file = file.as_deref().unwrap_or(paths[0]);
            let path = paths.iter().find(|path| Path::new(path).ends_with(file));
            let path =
                path.with_context(|| format!("--at names {file}, which is not being run"))?;
            let arrival = Arrival { path, line: *line, visit: self.visit.unwrap_or(1) };
            complete(notebook.draw_at(arrival, self.save.is_none(), host)).map_err(failed)?;
        }
        if let Some((path, kind)) = self.save.clone() {
            let saving = Saving { path, kind, step: None };
            let files = complete(notebook.picture_files(&saving, host)).map_err(failed)?;
            crate::pictures::save(None, &files).map_err(|sentence| anyhow!(sentence))?;
        }
        Ok(())
    }
}

fn view_parser() -> impl TypedValueParser<Value = View> {
    PossibleValuesParser::new(View::ALL.map(View::name))
        .try_map(|name| View::ALL.into_iter().find(|it| it.name() == name).ok_or("no such view"))
}

fn parse_line(text: &str) -> Result<(Option<String>, u32), &'static str> {
    let (file, line) =
        text.rsplit_once(':').map_or((None, text), |(file, line)| (Some(file), line));
    let line = line.parse().ok().filter(|&line| line > 0).ok_or("lines count from 1")?;
    Ok((file.map(str::to_owned), line))
}

fn parse_image(path: &str) -> Result<(String, Image), &'static str> {
    Ok((path.to_owned(), Image::named(path).ok_or("its name must end in .svg or .png")?))
}
