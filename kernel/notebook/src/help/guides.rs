//! One screen each on the two languages and on reading a picture.

pub struct Guide {
    pub topic: &'static str,
    pub title: &'static str,
    pub introduction: &'static str,
    pub columns: [&'static str; 2],
    pub rows: &'static [[&'static str; 2]],
}

pub const GUIDES: &[Guide] = &[
    Guide {
        topic: "mini",
        title: "Mini",
        introduction: "One small language with two spellings, which mix freely: the expressions \
            of a programming-languages course, and statements like JavaScript's.",
        columns: ["for", "write"],
        rows: &[
            ["Names", "`let x = 1 in x + 1` · `let x = 1` · `var x;` · `const x = 1;`"],
            [
                "Procedures",
                "`proc (x) x + 1` · `letrec f(n) = … in …` · `function f(n) { return n; }`",
            ],
            ["Calls", "`f(a, b)` · `f a`, and by reference `f <a, b>`"],
            ["Records", "`{left := 1, right := null}` · `r.left`"],
            ["Arrays", "`[1, 2]` · `array(10, 0)` · `a[i]` · `len(a)`"],
            ["Pointers", "`&x` · `*p` · `new 1` · `free(p)`"],
            ["Assignment", "`x := 1` anywhere; `x = 1;` · `x += 1;` and `x++;` as statements"],
            ["Choice", "`if c then a else b` · `if (c) { … } else { … }` · `c ? a : b`"],
            [
                "Loops",
                "`while c do …` · `for i := 1 to n do …` · `while (c) …` · `for (…; …; …) …`",
            ],
            ["Input and output", "`print(a, b)` · `write x` · `read`"],
            ["Looking", "`show()` · `gc()` · `assert(c)`"],
        ],
    },
    Guide {
        topic: "c",
        title: "C",
        introduction: "C as courses teach it, with its preprocessor and standard library. \
            Every use of memory is checked.",
        columns: ["in a notebook", "what happens"],
        rows: &[
            ["Statements at the top level", "They run, and what they declare lasts."],
            ["A last expression with no `;`", "Its value is shown."],
            ["A definition of `main`", "It runs."],
            ["A name defined again", "The new definition replaces the old."],
            ["A library function", "It needs no `#include`. Try `%help malloc`."],
            ["`show()`", "Memory is drawn as it is at that moment."],
            ["A block that nothing points at", "It is reported as a leak, which is not an error."],
            ["`fopen` and the like", "What they write stays in memory."],
        ],
    },
    Guide {
        topic: "pictures",
        title: "Pictures",
        introduction: "Static data is above, the stack on the left and the heap on the right. A \
            cell that changes lasting memory shows it afterwards. A short cell that calls \
            functions shows its fullest moment. `%view simple` leaves the machine out, and \
            `show(a, b, \"caption\")` draws only what `a` and `b` reach.",
        columns: ["you see", "it is"],
        rows: &[
            ["A frame", "One call: its return address, saved FP, parameters and locals."],
            ["SP and FP", "The end of the stack, and the running call's place in it."],
            ["`H1`, `H2`, …", "Heap blocks. A block keeps its label for life."],
            ["An arrow", "A pointer. It ends at the very slot that it points at."],
            ["A grey arrow", "A saved FP. It leads to the frame of the caller."],
            ["`?`", "A slot that has not been given a value."],
            ["garbage", "A block that nothing reaches any more. `%gc` collects it."],
            ["freed, dangling", "Memory that is gone, and a pointer that still points there."],
        ],
    },
];
