//! Names that other languages have and Mini lacks. A program may still define them.

/// What to write in place of such a name.
pub fn advice_for(name: &str) -> Option<&'static str> {
    Some(match name {
        "undefined" | "nil" | "None" | "NULL" => "Write `null` for \"nothing\".",
        "Math" => "Mini has no `Math`. Dividing two integers already drops the fraction.",
        "this" | "class" => {
            "Mini has no classes. Return a record from a function: `return {value: v, next: null};`."
        }
        "Array" => "Make an array with `[1, 2]` or `array(n, fill)`.",
        "printf" | "malloc" | "scanf" => "This cell is Mini. For a cell of C, start it with `%%c`.",
        _ => return None,
    })
}
