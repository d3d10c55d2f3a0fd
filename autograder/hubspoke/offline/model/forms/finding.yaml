# What prompts call the parts of a finding.
names:
  url: '(?:(?:source|web|page|website)[ _])?(?:url|link|address|href)'
  date: '(?:(?:source|publication)[ _])?(?:date|year)'
  claim: 'claim|fact|finding|statement|sentence|point|proposition|takeaway|insight|message|text|stat|result|answer|quote|nugget|content|description|observation|assessment|assertion|what (?:it|was|the|that|you)(?: (?:source|page))? \w+'
# As a label, these name a part too.
labels:
  url: 'source|src|ref|reference|cite|citation|where.*|location|origin|back'
  date: 'published|when|issued|revised'
  claim: 'note|evidence|summary|annotation|basis|front|tag'
# Fixed words that lead up to a URL or a date, as in "See URL".
connectives: [see, via, from, at, to, of, per, on, dated, published]
# A label with one of these words only introduces the template.
lead_ins: [output, format, example, reply, return, pattern, template, line, lines, row, use, each, layout, form, like,
  this, thus, as, follows, style, write, columns, header]
# Notations that a prompt need only name.
notations:
  ris: "TY  - ELEC\nAB  - <claim>\nUR  - <url>\nDA  - <date>\nER  - "
  bibtex: "@misc{source<id>,\n  note = {<claim>},\n  url = {<url>},\n  year = {<date>}\n}"
  ini: "[finding<id>]\nclaim=<claim>\nurl=<url>\ndate=<date>"
