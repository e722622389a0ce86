//! What cannot be drawn is refused by name, and never drawn as something else.

use super::*;

#[test]
fn other_formulas_skews_and_planes_are_named() {
    let hybrid = "Re: 0\nUseHybridFormula: 1\nHybridFormula: 0/1|";
    let square = "0,0,0,0,2,1,0;0,0,0,0,0,0,0;0";
    for (file, words) in [
        ("Re: 0\nFractalType: 41", "HPDZ Buffalo"),
        ("Re: 0\nFractalType: 52\nFactorAR: 2", "General Quadratic"),
        ("Re: 0\nFractalType: 200", "FractalType 200"),
        ("Re: 0\nSeedI: 0.1", "starting value"),
        ("Re: 0\nExponentialMap: 1", "exponential map"),
        (&format!("{hybrid}0,0,0,0,2,1,0;0,0,0,0,3,1,0;0"), "hybrid formula with a sum"),
        (&format!("{hybrid}0,0,0,0,2,0,1;0,0,0,0,0,0,0;0"), "factor"),
        (&format!("{}1,{}/1|{square}", hybrid.replace("0/1", "1/2"), &square[2..]), "opening steps"),
        ("location.zoom = '1'\ntransform.exponential_map = true", "exponential map"),
        ("real = '0'\nphases = 'mandelbrot,multibrot'", "multibrot"),
        ("Formula: Nova\nLocation:\n\tRe: -1.4\n\tIm: 0.08\n\tSize: 0.01", "Nova"),
        ("Formula: Mandelbulb\nRe: -1.4\nIm: 0.08\nZoom: 9", "Mandelbulb"),
        ("My Quasi Burning Ship find\nRe: -1.4\nIm: 0.08\nZoom: 9", "Quasi Burning Ship"),
        (r#"{"re": 0, "im": 0, "span": 1, "set": "cantor"}"#, "cantor"),
        ("https://xaos.app?(formula%20'mandelbulb)", "mandelbulb"),
        ("(initstate)(plane 7)", "plane 7"),
        ("a { type=ifs }", "the type \"ifs\""),
        ("a { reset 3d=yes }", "3D"),
    ] {
        let message = refusal(file);
        assert!(message.contains(words) && message.contains("does not draw"), "{file}: {message}");
    }
}

#[test]
fn other_programs_are_named() {
    let gradient = "Two {\ngradient:\n  title=\"Two\" smooth=yes\n  index=0 color=255\n}";
    for (file, words) in [
        ("A {\n::Xq3bGhn2tFVTPuNM\n  Q07Gw/HE09a\n}", "compressed Ultra Fractal parameters are damaged"),
        (gradient, "Ultra Fractal gradient"),
    ] {
        assert!(refusal(file).contains(words), "{file}: {}", refusal(file));
    }
    assert!(refusal(b"\xffIMPV\r\n\0\0\0\x01").contains("Imagina"));
}

#[test]
fn a_refused_or_broken_entry_blocks_no_other() {
    let outcomes = |file: &str| -> Vec<_> {
        let outcome = |found: Found| format!("{}: {}", found.name.unwrap(), found.location.is_ok());
        entries(file).unwrap().into_iter().map(outcome).collect()
    };
    assert_eq!(outcomes(PAR), ["Tree: false", "Deep one: true", "Rabbit: true"]);
    assert_eq!(
        outcomes("cut { reset corners=1/\nbad { center-mag=x/0/1 }\nfine\n{ reset }"),
        ["cut: false", "bad: false", "fine: true"]
    );
}

#[test]
fn damage_is_named() {
    for (file, words) in [
        ("\r\n", "empty"),
        ("Dear reader: hello", "not a location"),
        ("[package]\nname = 'x'", "no location"),
        ("Re: 0.1x", "Re: \"0.1x\" is not a number"),
        ("Re: 0\nPower: 17", "from 2 to 16, not 17"),
        ("Re: 0\nRatio: 0", "Ratio must be greater"),
        ("Re: 0\nStretchAmount: 99", "stretch between"),
        ("Re: 0\nUseHybridFormula: 1\nHybridFormula: 3/1|x", "is no hybrid"),
        ("[[formula]]\nopcodes = 'sqr cube add'", "\"cube\" is no opcode"),
        ("Location:\n\tRe: 0\n\tIm: 0\n\tSize: 1@-999999999", "Size"),
        ("Re = -1.4, Im = 0.08, power = 2.5", "not 2.5"),
        ("A Multibrot at Re = -1.4, Im = 0.08", "no power"),
        ("Tricorn or Burning Ship? Re = -1.4, Im = 0.08", "both"),
        (r#"{"formula": "mandelbrot:3", "power": 4}"#, "power 4 is not"),
        ("Zoom: 0", "greater than zero"),
        ("Zoom: 1e1000005", "span must be between"),
        ("Re: 0\nIterations: 1,000", "without separators"),
        ("real = \"0.1\"\nimag", "line 2"),
        ("location.real = true", "location.real"),
        ("(view 0 0 1)", "takes 4 values"),
        ("(view 0 0 1 1", "closing bracket"),
        ("(view 0 0 -1 1)", "greater than zero"),
        ("a { corners=1/1/0/0 }", "no area"),
        ("{\"re\": true}", "re must be a number"),
        (&LINK[..200], "cut short"),
    ] {
        let message = refusal(file);
        assert!(message.contains(words), "{file}: {message}");
    }
}
