//! A report as one page that needs nothing else: no scripts, fonts or links.

use super::{Block, Escaped, Report, Table, table::Content};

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
            Self::Listing(name, text) => {
                format!("<h2>{}</h2><pre><code>{}</code></pre>", Escaped(name), Escaped(text))
            }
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
        let row = |is_body: bool, cells: &mut dyn Iterator<Item = &String>| {
            let tag = if is_body { "td" } else { "th" };
            let cells = cells.zip(&self.columns).map(|(cell, column)| {
                let text = Escaped(cell);
                match column.content {
                    Content::Commands if is_body && !cell.is_empty() => {
                        format!("<{tag}><code>{text}</code></{tag}>")
                    }
                    Content::Numbers => format!("<{tag} class=\"right\">{text}</{tag}>"),
                    Content::Text | Content::Commands => format!("<{tag}>{text}</{tag}>"),
                }
            });
            format!("<tr>{}</tr>\n", cells.collect::<String>())
        };
        let head = row(false, &mut self.columns.iter().map(|column| &column.title));
        let body: String = self.rows.iter().map(|cells| row(true, &mut cells.iter())).collect();
        format!("<div class=\"scroll\"><table><thead>{head}</thead><tbody>\n{body}</tbody></table></div>")
    }
}
