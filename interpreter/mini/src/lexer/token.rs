//! The words and signs of Mini.

use stackbook_source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    pub starts_line: bool,
    /// A later word completes this one: `let … in`, `if … then`, `then … else`, `while … do`.
    pub paired: bool,
}

macro_rules! token_kinds {
    (keywords { $($keyword:ident $word:literal)* } signs { $($sign:ident $text:literal)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum TokenKind {
            Name,
            Integer,
            Float,
            Text,
            /// `to` and `end` are scanned as names, and become these only inside their forms.
            To,
            End,
            EndOfCell,
            $($keyword,)*
            $($sign,)*
        }

        pub const KEYWORDS: &[(&str, TokenKind)] = &[$(($word, TokenKind::$keyword)),*];

        /// A sign comes before every shorter sign that it starts with.
        pub const SIGNS: &[(&str, TokenKind)] = &[$(($text, TokenKind::$sign)),*];
    };
}

token_kinds! {
    keywords {
        And "and" Begin "begin" Break "break" Const "const" Continue "continue" Do "do" Else "else"
        False "false" For "for" Function "function" Goto "goto" If "if" In "in" IsZero "iszero"
        Let "let" Letrec "letrec" New "new" Not "not" Null "null" Proc "proc" Return "return"
        Then "then" True "true" Unit "unit" Var "var" While "while"
    }
    signs {
        OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" OpenBrace "{" CloseBrace "}"
        Comma "," Semicolon ";" Question "?" Ellipsis "..." Dot "." Becomes ":=" Colon ":"
        Identical "===" EqualEqual "==" Arrow "=>" Equal "=" NotIdentical "!==" NotEqual "!="
        Bang "!" LessEqual "<=" Less "<" GreaterEqual ">=" Greater ">" AndAnd "&&" Ampersand "&"
        OrOr "||" PlusPlus "++" PlusEqual "+=" Plus "+" MinusMinus "--" MinusEqual "-=" Minus "-"
        StarEqual "*=" Star "*" SlashEqual "/=" Slash "/" PercentEqual "%=" Percent "%"
    }
}

impl TokenKind {
    pub fn is_keyword(self) -> bool {
        KEYWORDS.iter().any(|&(_, kind)| kind == self)
    }

    pub fn is_name_or_literal(self) -> bool {
        use TokenKind::*;
        matches!(self, Name | Integer | Float | Text | True | False | Null | Unit)
    }

    pub fn can_end_expression(self) -> bool {
        use TokenKind::*;
        self.is_name_or_literal()
            || matches!(self, CloseParen | CloseBracket | CloseBrace | End | Greater | Ellipsis)
            || matches!(self, PlusPlus | MinusMinus | Break | Continue | Return)
    }

    pub fn can_start_expression(self) -> bool {
        use TokenKind::*;
        self.is_name_or_literal()
            || matches!(self, OpenParen | OpenBracket | OpenBrace | Begin | Proc | Function)
            || matches!(self, Minus | Star | Ampersand | Bang | Not | IsZero | New)
            || matches!(self, Let | Letrec | If | While | For)
    }

    /// Whether a run of statements stops here, leaving the token to an enclosing form.
    pub fn ends_sequence(self) -> bool {
        use TokenKind::*;
        matches!(self, CloseParen | CloseBracket | CloseBrace | Comma | Colon | EndOfCell)
            || matches!(self, In | And | Then | Else | Do | To | End)
    }
}
