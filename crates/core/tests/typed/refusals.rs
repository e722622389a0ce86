//! Errors, limits and nonsense.

use cardioid_core::number::Complex64;
use cardioid_core::typed::{MOST_BYTES, MOST_CONDITIONS, MOST_LEVELS, MOST_NAMES, MOST_TERMS, Recipe, Typed};
use proptest::prelude::*;

use crate::{orbit, seeded, typed};

#[test]
fn an_error_points_at_its_place() {
    for (source, place, (line, column), problem) in [
        ("z^2 + ", "", (1, 6), "missing"),
        ("z^2 + sine(c)", "sine", (1, 7), "no function named sine"),
        ("z² + k", "k", (1, 6), "k has no value"),
        ("sin + c", "sin", (1, 1), "needs brackets"),
        ("z = 0:\r\n  z = (z + c\r\n  |z| < 4", "(", (2, 7), "never closed"),
        ("z = z*z + c, |z < 4", "|", (1, 14), "never closed"),
        ("z*z) + c", ")", (1, 4), "closes nothing"),
        ("z + 1 = c", "=", (1, 7), "only a name"),
        ("z ; é\n§", "§", (2, 1), "missing"),
        ("z $ c", "$", (1, 3), "no meaning"),
        ("z + 1e999", "1e999", (1, 5), "too large"),
        (": if (z < 1), z = 2", "if", (1, 3), "no endif"),
        (": z = 2, End If", "End If", (1, 10), "no if"),
        ("a: b: c", ":", (1, 5), "one colon"),
        ("z = 0:", "", (1, 7), "step is missing"),
    ] {
        let error = Typed::new(Recipe::of(source)).unwrap_err();
        assert_eq!((&source[error.span.clone()], (error.line, error.column)), (place, (line, column)), "{error}");
        assert!(error.problem.contains(problem), "{error}");
    }
    let error = Typed::new(Recipe { plane: "1/w".into(), ..Recipe::of("z^2 + c") }).unwrap_err();
    assert!(error.to_string().starts_with("the plane, line 1, column 3"), "{error}");
}

#[test]
fn the_largest_formulas_run_and_larger_ones_are_refused() {
    type Shape = fn(usize) -> String;
    let shapes: [(Shape, usize); 7] = [
        (|count| format!("z;{}", " ".repeat(count - 2)), MOST_BYTES),
        (|count| format!("{}z{}", "sin(".repeat(count), ")".repeat(count)), MOST_LEVELS),
        (|count| format!("{}z", "-".repeat(count)), MOST_LEVELS),
        (|count| format!(":{}z=1{}", "if(z),".repeat(count), ",endif".repeat(count)), MOST_LEVELS),
        (|count| format!(":{}1", String::from_iter((0..count).map(|name| format!("v{name}=z,")))), MOST_NAMES),
        (|count| format!(":if(z){},endif", ",z=z+1,elseif(z>c)".repeat(count - 1)), MOST_CONDITIONS),
        (|count| format!(":z{}", "^c".repeat(count)), (MOST_TERMS - 1) / 2),
    ];
    for (shape, most) in shapes {
        assert!(orbit(&typed(&shape(most)), Complex64::new(0.1, 0.2), 2).0.len() > 1);
        let error = Typed::new(Recipe::of(shape(most + 1))).unwrap_err();
        assert!(error.problem.starts_with("a formula has at most"), "{error}");
    }
}

fn soup() -> impl Strategy<Value = String> {
    let words = "z z c pixel p1 rand a 1 2.5 .e + - * / ^ ( ) | || && < == = , : ; \n \r \\ { } sin( fn1( srand( if( else endif é ²";
    prop::collection::vec(prop::sample::select(Vec::from_iter(words.split(' '))), 0..9).prop_map(|words| words.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, ..seeded() })]

    #[test]
    fn any_text_runs_or_is_refused_at_a_place_within_it(source in soup()) {
        match Typed::new(Recipe::of(&source)) {
            Ok(typed) => prop_assert!(orbit(&typed, Complex64::new(0.1, 0.2), 3).0.len() > 1),
            Err(error) => prop_assert!(source.get(error.span).is_some() && !error.problem.is_empty()),
        }
    }
}
