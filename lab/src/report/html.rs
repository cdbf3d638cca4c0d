//! A report as one page that needs nothing else: no scripts, fonts or links.

use super::{Block, Escaped, Report, Table};

impl Report {
    pub fn html(&self) -> String {
        let title = Escaped(&self.title);
        let warnings =
            self.warnings.iter().map(|warning| format!("<p class=\"warning\">{}</p>\n", Escaped(warning)));
        let body: String = warnings.chain(self.blocks.iter().map(|block| block.html() + "\n")).collect();
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n",
            include_str!("page.css")
        )
    }
}

impl Block {
    fn html(&self) -> String {
        match self {
            Self::Heading(text) => format!("<h2>{}</h2>", Escaped(text)),
            Self::Text(text) => format!("<p>{}</p>", Escaped(text)),
            Self::Command(command) => format!("<pre><code>{}</code></pre>", Escaped(command)),
            Self::Table(table) => table.html(),
            Self::Plot(caption, plot) => {
                format!(
                    "<figure><figcaption>{}</figcaption>\n{}</figure>",
                    Escaped(caption),
                    plot.svg(caption)
                )
            }
            Self::Folded(summary, table) => {
                format!("<details><summary>{}</summary>{}</details>", Escaped(summary), table.html())
            }
        }
    }
}

impl Table {
    fn html(&self) -> String {
        let row = |tag: &str, cells: &mut dyn Iterator<Item = &String>| {
            let cells = cells.zip(&self.header).map(|(cell, &(_, right))| {
                let (class, text) = (if right { " class=\"right\"" } else { "" }, Escaped(cell));
                if cell.starts_with("skirmish ") {
                    format!("<{tag}><code>{text}</code></{tag}>")
                } else {
                    format!("<{tag}{class}>{text}</{tag}>")
                }
            });
            format!("<tr>{}</tr>\n", cells.collect::<String>())
        };
        let head = row("th", &mut self.header.iter().map(|(title, _)| title));
        let body: String = self.rows.iter().map(|cells| row("td", &mut cells.iter())).collect();
        format!("<div class=\"scroll\"><table><thead>{head}</thead><tbody>\n{body}</tbody></table></div>")
    }
}
