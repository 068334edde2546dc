# Turns a public header into its man page, so that each function is described in one place.
# The first /** comment names and introduces the page; each later one describes the declaration
# after it. With -v list=1 it prints the page's name, then those of its functions.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return text ~ /^[.']/ ? "\\&" text : text
}

function marked_up(text,    count, parts, i, result) {
    count = split(escaped(text), parts, "`")
    result = parts[1]
    for (i = 2; i <= count; i++) {
        in_code = !in_code
        result = result (in_code ? "\\fB" : "\\fR") parts[i]
    }
    return result
}

# Lines are filled to 78 bytes, as mandoc's style check asks.
function filled(text,    count, words, i, line, result) {
    count = split(text, words, " ")
    for (i = 1; i <= count; i++) {
        if (line != "" && length(line) + length(words[i]) >= 76) {
            result = result line "\n"
            line = ""
        }
        line = line (line != "" ? " " : words[i] ~ /^[.']/ ? "\\&" : "") words[i]
    }
    return line == "" ? result : result line "\n"
}

function paragraphs(first,    i, text, result, pending) {
    for (i = first; i <= lines; i++) {
        text = comment[i]
        if (text == "" || text ~ /^- /) {
            result = result filled(pending)
            pending = ""
        }
        if (sub(/^- /, "", text))
            result = result ".IP \\(bu 2\n"
        else if (text != "" && pending == "" && result != "")
            result = result ".PP\n"
        if (text != "")
            pending = pending " " marked_up(text)
    }
    return result filled(pending)
}

function finish_declaration(    name, code) {
    name = declaration
    if (name ~ /^typedef (enum|struct)/) {
        sub(/^typedef [a-z]+ /, "", name)
        sub(/[ ;].*/, "", name)
    } else {
        match(name, /msfreq_[a-z0-9_]+\)?\(/)
        name = substr(name, RSTART, RLENGTH)
        gsub(/[()]/, "", name)
    }
    if (sub(/^MSFREQ_API /, "", declaration)) {
        functions = functions "\n" name
        gsub(/\n */, " ", declaration)
        if (length(declaration) > 72)
            gsub(/\(|, /, "&\n    ", declaration)
        gsub(/ \n/, "\n", declaration)
    }
    code = ".nf\n" escaped(declaration) "\n.fi\n"
    body = body ".SS " name "\n" code ".PP\n" paragraphs(1)
    declaration = ""
    lines = 0
}

/^\/\*\*/ { in_comment = 1; lines = 0 }

in_comment {
    text = $0
    in_comment = !sub(/ ?\*\/$/, "", text)
    sub(/^(\/\*\*| \*) ?/, "", text)
    if (text != "" || (lines && in_comment))
        comment[++lines] = text
    if (!in_comment && page == "") {
        title = comment[1]
        page = title
        sub(/ .*/, "", page)
        introduction = paragraphs(2)
        lines = 0
    }
    next
}

lines && $0 != "" {
    declaration = declaration (declaration == "" ? "" : "\n") $0
    if ($0 ~ /;$/)
        finish_declaration()
}

END {
    if (list) {
        print page functions
        exit
    }
    printf ".TH %s 3 %s \"libmsfreq %s\"\n", toupper(page), date, version
    printf ".SH NAME\n%s\n", escaped(title)
    printf ".SH SYNOPSIS\n.nf\n#include <msfreq.h>\n.PP\n"
    printf "cc ... $(pkg\\-config \\-\\-cflags \\-\\-libs msfreq)\n.fi\n"
    printf ".SH DESCRIPTION\n%s%s.SH SEE ALSO\n.BR msfreq (1),\n", introduction, body
    count = split(page == "msfreq" ? pages : "msfreq", others, " ")
    for (i = 1; i <= count; i++)
        printf ".BR %s (3)%s\n", others[i], i < count ? "," : ""
}
