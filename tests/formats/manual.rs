//! The manual says of each option what the table says.

use linefeud_protocol::private::{OPTIONS, OptionRange, OptionRow};

fn line_of(row: &OptionRow) -> String {
    let values = match row.range {
        OptionRange::Flag { off, on } => format!("`false` ({off}), `true` ({on})"),
        OptionRange::Number { least, most, .. } => format!("{least} to {most}"),
        OptionRange::Choice(choices) => {
            choices.iter().map(|choice| format!("`{}`", choice.key)).collect::<Vec<_>>().join(", ")
        }
    };
    let default = serde_json::json!(row.default_value()).to_string().replace('"', "");
    format!("| {} | `{}` | `{default}` | {values} | {} |", row.label, row.key, row.explanation)
}

#[test]
fn the_manual_lists_the_table_of_options() {
    let lines =
        include_str!("../../docs/rooms.md").lines().skip_while(|line| !line.starts_with("| Option |"));
    let listed: Vec<_> = lines.skip(2).take_while(|line| line.starts_with('|')).collect();
    let expected: Vec<_> = OPTIONS.iter().map(line_of).collect();
    assert!(listed == expected, "docs/rooms.md should list:\n{}", expected.join("\n"));
}
