# Fills each "@OPTIONS command@" line of msfreq.1.in from that command's --help, so that each
# option is described in one place. A group that an earlier command listed is only named.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return text ~ /^[.']/ ? "\\&" text : text
}

function print_filled(text,    cut) {
    while (length(text) > 70 && match(substr(text, 1, 70), / [^ ]*$/)) {
        cut = RSTART
        print escaped(substr(text, 1, cut - 1))
        text = substr(text, cut + 1)
    }
    print escaped(text)
}

function print_options(command,    help, line, parts, repeated) {
    if (program == "") {
        print ".PP\n.B msfreq " command " \\-\\-help\nlists the options."
        return
    }
    help = "ARGP_HELP_FMT=opt-doc-col=60,rmargin=1000 " program " " command " --help"
    while ((help | getline line) > 0) {
        if (line ~ /^ [A-Z].*:$/) {
            repeated = line in listed && listed[line] == "count"
            print ".PP\n.I" line
            if (repeated)
                print "as for\n.BR count ."
            else
                listed[line] = command
        } else if (line ~ /^      --/ && line !~ /--usage/ && !repeated) {
            split(substr(line, 7), parts, /  +/)
            print ".TP\n.B " escaped(parts[1])
            print_filled(parts[2])
        }
    }
    if (close(help) != 0)
        exit 1
}

/^@OPTIONS / { sub(/@$/, "", $2); print_options($2); next }

{ sub(/@DATE@/, date); sub(/@VERSION@/, version); print }
