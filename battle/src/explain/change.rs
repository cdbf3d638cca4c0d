//! Why the same think came out differently in two runs.

use skirmish_trace::{Brain, Choice, Decision, Header, Verdict};

use super::{
    Breakdown, Factor,
    flip::measure_of,
    why_not::{show_scores, unmet},
};

/// Of the two options that were chosen, tells of the one whose standing changed most, and of any change of state.
pub fn what_changed(
    header: &Header,
    before: (&Brain, &Decision),
    after: (&Brain, &Decision),
) -> Option<String> {
    fn find<'a>((brain, decision): (&'a Brain, &'a Decision), choice: Choice) -> Option<Breakdown<'a>> {
        Breakdown::new(brain, decision, decision.options.iter().find(|scored| scored.choice() == choice)?)
    }

    let changes = [after.1.choice(), before.1.choice()].into_iter().flatten().map(|choice| {
        let in_brain = |brain: &Brain| brain.option(choice.option).is_some();
        let certain = |text: String| (f32::INFINITY, text);
        match (find(before, choice), find(after, choice)) {
            (None, _) if !in_brain(before.0) => certain(format!("{} is a new option", choice.option)),
            (_, None) if !in_brain(after.0) => certain(format!("{} is no longer an option", choice.option)),
            (None, _) => {
                certain(format!("{choice} was not weighed before: that target was unknown or ranked too low"))
            }
            (_, None) => {
                certain(format!("{choice} is not weighed now: that target is unknown or ranks too low"))
            }
            (Some(old), Some(new)) => compare(header, &old, &new),
        }
    });
    let change = changes.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|change| change.0 > 0.0);
    let state = (after.1.state.zip(before.1.state).filter(|(is, was)| is != was))
        .map(|(is, was)| format!("it is in the state `{is}`, not `{was}`"));
    let hold = (after.1.hold.filter(|_| after.1.hold != before.1.hold).zip(after.1.choice()))
        .map(|(hold, choice)| format!("{choice} is chosen whatever the scores, because {}", hold.reason()));
    let parts: Vec<_> = state.into_iter().chain(hold.or(change.map(|change| change.1))).collect();
    (!parts.is_empty()).then(|| parts.join(", and "))
}

/// How much an option's standing changed, and in what way.
fn compare(header: &Header, old: &Breakdown, new: &Breakdown) -> (f32, String) {
    let name = new.scored.choice();
    let closure = |option: &Breakdown| match (option.scored.verdict, option.closed_by()) {
        (Verdict::Impossible(reason), _) => reason.to_string(),
        (_, Some(check)) => format!("{}, {}", unmet(header, check), check.gate.source),
        _ => "by a gate".to_owned(),
    };
    match (old.scored.score(), new.scored.score()) {
        (None, _) => (f32::INFINITY, format!("{name} was closed before ({})", closure(old))),
        (_, None) => (f32::INFINITY, format!("{name} is now closed ({})", closure(new))),
        (Some(was), Some(is)) => {
            let because = cause(header, old, new, (is - was).signum())
                .map_or(String::new(), |cause| format!(", because {cause}"));
            let shown = show_scores(is, was);
            ((is - was).abs(), format!("{name} scores {}, not {}{because}", shown.0, shown.1))
        }
    }
}

/// The largest of the changes that pushed its score the way that it went: up if `way` is 1, and down if it is -1.
fn cause(header: &Header, old: &Breakdown, new: &Breakdown, way: f32) -> Option<String> {
    let shift = |was: f32, is: f32| way * (is - was) / is.max(was).max(f32::MIN_POSITIVE);
    let output = |option: &Breakdown, of: &Factor| {
        option
            .factors
            .iter()
            .find(|one| one.consideration.name == of.consideration.name)
            .map(|one| (one.input, one.output))
    };
    let (was, is) = (old.option.weight, new.option.weight);
    let mut causes = vec![(shift(was, is), format!("its weight is {is}, not {was} ({})", new.option.source))];
    for factor in &new.factors {
        let consideration = factor.consideration;
        let (name, source, measure) =
            (consideration.name, consideration.source, measure_of(header, consideration.input));
        causes.push(match output(old, factor) {
            None => (shift(1.0, factor.output), format!("`{name}` is a new consideration ({source})")),
            Some((input, output)) if input != factor.input => {
                let (is, was) = measure.show_apart(factor.input, input);
                (
                    shift(output, factor.output),
                    format!("{} is {is}, not {was} ({source})", consideration.input),
                )
            }
            Some((_, output)) => {
                let (is, was) = show_scores(factor.output, output);
                (
                    shift(output, factor.output),
                    format!("the curve of `{name}` gives {is}, not {was} ({source})"),
                )
            }
        });
    }
    let gone = old.factors.iter().filter(|factor| output(new, factor).is_none());
    causes.extend(
        gone.map(|factor| (shift(factor.output, 1.0), format!("`{}` is gone", factor.consideration.name))),
    );
    causes.into_iter().filter(|cause| cause.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|cause| cause.1)
}
