//! A link to the playground. All that it says is in its fragment, which a browser sends nowhere.
//!
//! The fragment is either fields, encoded as a form's are, or `v1=` and those same fields in zlib
//! and URL-safe Base64. Links sit in slides for years: a field keeps its meaning and its default
//! for ever, and any other change takes a new version.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use stackbook_session::By;
use stackbook_snapshot::View;
use stackbook_source::quoted;

use crate::{Choice, Language, Layout, Rules, limits};

/// The most code and input that a link holds.
pub const LINK_BYTES: usize = 256 << 10;
const VERSION: &str = "v1=";
/// An escape is three bytes long, and the settings need a little room too.
const MOST_ENCODED_BYTES: usize = 4 * LINK_BYTES;
const ANSWERS: [(&str, bool); 2] = [("no", false), ("yes", true)];
const LANGUAGES: [(&str, Language); 2] = [("c", Language::C), ("mini", Language::Mini)];

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub script: Script,
    pub view: View,
    pub is_flipped: bool,
    pub by: By,
    /// Without it, the playground chooses.
    pub step: Option<u64>,
}

/// All that decides how the run goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub language: Language,
    pub code: String,
    /// A line that says `^D` is the end of the input.
    pub input: String,
    pub layout: &'static Layout,
    pub rules: Rules,
    /// When the run starts, in seconds since 1970, so that `srand(time(NULL))` repeats itself.
    pub time: Option<u32>,
    /// How many times the user has let a long run go on.
    pub longer: u8,
}

impl Default for Link {
    fn default() -> Link {
        let (code, input) = Default::default();
        let (language, layout) = (Language::C, Layout::DEFAULT);
        let script = Script {
            language,
            code,
            input,
            layout,
            rules: Rules::default(),
            time: None,
            longer: 0,
        };
        Link { script, view: View::Machine, is_flipped: false, by: By::Line, step: None }
    }
}

impl Link {
    /// `fragment` is what follows the `#`. The error is a sentence for the user.
    pub fn read(fragment: &str) -> Result<Link, String> {
        if fragment.len() > MOST_ENCODED_BYTES {
            return Err(too_large());
        }
        let encoded = match fragment.strip_prefix(VERSION) {
            Some(packed) => unpack(packed)?,
            None => fragment.into(),
        };
        Link::from_fields(form_urlencoded::parse(&encoded))
    }

    pub fn from_fields(
        fields: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Link, String> {
        let mut link = Link::default();
        for (name, value) in fields {
            link.set(name.as_ref(), value.as_ref())?;
        }
        link.fits().map(|()| link)
    }

    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let Script { language, code, input, layout, rules, time, longer } = &self.script;
        let rules: Vec<_> = rules.beyond(Rules::default()).iter().map(Choice::to_string).collect();
        let language = LANGUAGES.iter().find(|(_, it)| it == language);
        let fields = [
            ("language", language.map(|(name, _)| name.to_string())),
            ("layout", Some(layout.name.into())),
            ("rules", (!rules.is_empty()).then(|| rules.join(","))),
            ("view", Some(self.view.name().into())),
            ("flip", Some(ANSWERS[usize::from(self.is_flipped)].0.into())),
            ("by", Some(self.by.name().into())),
            ("step", self.step.map(|step| step.to_string())),
            ("time", time.map(|time| time.to_string())),
            ("longer", (*longer > 0).then(|| longer.to_string())),
            ("input", (!input.is_empty()).then(|| input.clone())),
            ("code", Some(code.clone())),
        ];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// The fields that take one of a few words, with those words.
    pub fn choices() -> Vec<(&'static str, Vec<&'static str>)> {
        vec![
            ("language", LANGUAGES.map(|(name, _)| name).into()),
            ("layout", Layout::ALL.iter().map(|layout| layout.name).collect()),
            ("view", View::ALL.map(View::name).into()),
            ("flip", ANSWERS.map(|(name, _)| name).into()),
            ("by", By::ALL.map(By::name).into()),
        ]
    }

    pub fn fragment(&self) -> String {
        // Only what would be misread is escaped, since the rest compresses better as it is.
        let escape = |it: String| it.replace('%', "%25").replace('&', "%26").replace('+', "%2B");
        let fields = self.fields().into_iter().map(|(name, it)| format!("{name}={}", escape(it)));
        let packed = compress_to_vec_zlib(fields.collect::<Vec<_>>().join("&").as_bytes(), 6);
        format!("{VERSION}{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
    }

    pub(crate) fn fits(&self) -> Result<(), String> {
        let Script { code, input, .. } = &self.script;
        if code.len() + input.len() > LINK_BYTES { Err(too_large()) } else { Ok(()) }
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let script = &mut self.script;
        match name {
            "language" => script.language = choose(name, value, LANGUAGES)?,
            "layout" => {
                script.layout = choose(name, value, Layout::ALL.iter().map(|it| (it.name, it)))?;
            }
            "rules" => script.rules = Rules::default().with(Choice::list(value)?),
            "view" => self.view = choose(name, value, View::ALL.map(|it| (it.name(), it)))?,
            "flip" => self.is_flipped = choose(name, value, ANSWERS)?,
            "by" => self.by = choose(name, value, By::ALL.map(|by| (by.name(), by)))?,
            "step" => self.step = Some(number(name, value)?),
            "time" => script.time = Some(number(name, value)?),
            "longer" => script.longer = number(name, value)?,
            "input" => script.input = value.into(),
            "code" => script.code = value.into(),
            _ if name.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok()) => {
                return Err("This link is from a newer Stackbook than this site has.".into());
            }
            _ => return Err(format!("A link has no field {}.", quoted(name))),
        }
        Ok(())
    }
}

fn unpack(packed: &str) -> Result<Vec<u8>, String> {
    let damaged = || "This link is damaged. Was all of it copied?".to_owned();
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    decompress_to_vec_zlib_with_limit(&bytes, MOST_ENCODED_BYTES).map_err(|it| match it.status {
        TINFLStatus::HasMoreOutput => too_large(),
        _ => damaged(),
    })
}

fn too_large() -> String {
    let limit = limits::bytes(LINK_BYTES);
    format!("The playground takes at most {limit} of code and input.")
}

fn choose<T>(
    name: &str,
    value: &str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T, String> {
    let mut others = Vec::new();
    for (word, choice) in choices {
        if word == value {
            return Ok(choice);
        }
        others.push(quoted(word));
    }
    Err(format!("A link's `{name}` is one of {}, not {}.", others.join(", "), quoted(value)))
}

fn number<T: std::str::FromStr>(name: &str, value: &str) -> Result<T, String> {
    value.parse().map_err(|_| format!("A link's `{name}` cannot be {}.", quoted(value)))
}
