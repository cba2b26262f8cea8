//! One output in several renderings, of which a client shows the best that it can.

use serde_json::{Map, Value, json};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle {
    /// Both are by MIME type, as in a saved notebook.
    pub data: Map<String, Value>,
    pub metadata: Map<String, Value>,
    /// True for what nobody asked for, such as the automatic picture or the picture of a fault.
    /// `stackbook run` keeps these off standard output.
    pub automatic: bool,
}

impl Bundle {
    pub fn plain(text: impl Into<String>) -> Bundle {
        let data = Map::from_iter([("text/plain".into(), text.into().into())]);
        Bundle { data, ..Bundle::default() }
    }

    /// Only `%formats` can leave it out.
    pub fn text(&self) -> Option<&str> {
        self.data.get("text/plain")?.as_str()
    }

    pub fn html(&self) -> Option<&str> {
        self.data.get("text/html")?.as_str()
    }

    /// The `data` and `metadata` of a Jupyter output.
    pub fn into_json(self) -> Value {
        let mut output = json!({});
        (output["data"], output["metadata"]) = (self.data.into(), self.metadata.into());
        output
    }
}
