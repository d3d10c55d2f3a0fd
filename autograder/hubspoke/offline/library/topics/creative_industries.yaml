# Model-written teaching material. Statements about the real world are general. Every publisher, every
# named organisation and every figure credited to one is made up. The format is in docs/topics.md.
format: 1
name: the impact of AI on creative industries
aliases: [creative industries, creative sector, creative professions, creative fields, creative economy, AI and creativity, AI in the arts, AI on the arts]
areas_stand_alone: false
areas:
  - name: Digital art
    prominence: obvious
    aliases: [digital artist, illustration art, illustrator, AI art, visual art, concept art]
    scope: Image generators and their effect on commissions, style and artists' consent
    facets: [Digital art commissions, Style imitation in digital art, Digital art marketplaces]
    gap: training consent registers
    drift: Digital art tablets differ mainly in screen size, pen pressure and price.
    documents:
      - title: A picture from a sentence
        kind: news
        publisher: Lanterne Arts Review
        date: 2024-05-09
        facts:
          - Image generators can produce digital art from a short description in seconds, which has unsettled the market for commissions.
          - Some illustrators use generated sketches to explore ideas and then paint the finished piece by hand.
      - title: Whose pictures taught the machine
        kind: paper
        publisher: Quillhaven Institute
        date: 2024-08-09
        facts:
          - Many digital artists object that their pictures were used for training without consent, and some have joined exclusion registers.
          - Imitating a living illustrator is easy for a generator, while copyright generally protects particular pictures rather than a style.
      - title: Galleries draw a line
        kind: news
        publisher: Orrowby Trade Journal
        date: 2025-02-05
        facts:
          - Online marketplaces for digital art have split between banning generated images and asking sellers to label them.
          - Buyers of visual art increasingly ask for sketches and recordings as evidence that a person made the piece.
      - title: Memo on our picture suppliers
        kind: internal
        publisher: Mirrowgate Studios
        date: 2025-11-11
        facts:
          - Mirrowgate now records training consent in a register, and 140 illustrators have chosen to withhold their portfolios.
          - Spending on early concept art at Mirrowgate fell by 22 percent after teams began drafting with generators.

  - name: Graphic design
    prominence: obvious
    aliases: [graphic designer, logo, typography]
    scope: Automated layouts and branding tools, and the changing role of studios
    facets: [Automated logo makers, Graphic design jobs, Generated typography]
    gap: junior portfolio pathways
    drift: Graphic design degrees usually last three or four years and end with a public show.
    documents:
      - title: Layouts on demand
        kind: news
        publisher: Lanterne Arts Review
        date: 2024-05-23
        facts:
          - Template tools with generative features let small firms produce routine graphic design without hiring a studio.
          - Resizing one advert into dozens of formats, once a chore for graphic designers, is now largely automated.
      - title: Where beginners used to start
        kind: paper
        publisher: Quillhaven Institute
        date: 2024-08-18
        facts:
          - Junior graphic designers once built a portfolio on simple production tasks, and automation is narrowing that pathway.
          - A generated logo may resemble existing marks, so businesses still need a trademark check before adopting it.
      - title: Selling judgement
        kind: news
        publisher: Orrowby Trade Journal
        date: 2025-03-14
        facts:
          - Experienced graphic designers increasingly charge for brand strategy and judgement rather than for hours spent on drafts.
          - Fine typography still needs a trained eye, because generated lettering often has uneven spacing and inconsistent shapes.
      - title: Memo on the branding team
        kind: internal
        publisher: Mirrowgate Studios
        date: 2025-09-18
        facts:
          - Mirrowgate opened a mentoring pathway so that six junior graphic designers could build a portfolio from client projects.
          - First drafts of graphic design at Mirrowgate now reach the client in two days rather than five.

  - name: Photography
    prominence: obvious
    aliases: [photographer, photo, photojournalism]
    scope: Synthetic pictures, automatic retouching and belief in what a camera saw
    facets: [Stock photography, Automated photo editing, Authenticity in photojournalism]
    gap: signed provenance metadata
    drift: Photography for beginners starts with learning how aperture and shutter speed affect exposure.
    documents:
      - title: The stock library shrinks
        kind: news
        publisher: Lanterne Arts Review
        date: 2024-05-28
        facts:
          - Generic stock photography faces direct competition from synthetic images that can be made to order in moments.
          - Wedding and event photographers are better protected, since their clients want a record of something that really happened.
      - title: Proving a picture
        kind: paper
        publisher: Quillhaven Institute
        date: 2024-08-03
        facts:
          - Some cameras can attach signed provenance metadata to a photo, letting editors check where it came from.
          - Convincing fakes harm photojournalism twice, by spreading falsehoods and by making genuine pictures easier to dismiss.
      - title: Retouching in a click
        kind: news
        publisher: Orrowby Trade Journal
        date: 2025-02-25
        facts:
          - Automatic masking and noise reduction save photographers hours of editing after a long day of shooting.
          - Competitions in photography have rewritten their rules to distinguish ordinary retouching from content that software has generated.
      - title: Memo on catalogue shoots
        kind: internal
        publisher: Mirrowgate Studios
        date: 2025-07-13
        facts:
          - Mirrowgate requires provenance metadata on every documentary photo, and 76 percent of submissions now arrive signed.
          - Synthetic backgrounds let Mirrowgate photographers finish a product catalogue with nine studio days instead of fourteen.

  - name: Music
    prominence: wider
    aliases: [musician, songwriter, songwriting]
    scope: Generated songs, cloned voices and the income of performers and composers
    facets: [Generated background music, Voice cloning in music, Music streaming royalties]
    gap: royalty pool dilution
    drift: Music lessons for children often begin with the piano, the recorder or the violin.
    documents:
      - title: A song in a minute
        kind: news
        publisher: Lanterne Arts Review
        date: 2024-04-03
        facts:
          - Software can now generate complete pieces of music, with vocals and instruments, from a brief description.
          - Composers of background music for adverts and podcasts face the most direct competition from generated tracks.
      - title: Sharing the pot
        kind: paper
        publisher: Quillhaven Institute
        date: 2024-11-03
        facts:
          - Floods of generated music can dilute the royalty pool that streaming platforms divide according to share of plays.
          - text: A Quillhaven survey found that 38 percent of professional musicians use generative tools at some stage of production.
            measure: the share of musicians who use generative tools
            value: 38 percent
      - title: Borrowed voices
        kind: news
        publisher: Orrowby Trade Journal
        date: 2025-04-24
        facts:
          - Cloned voices let anyone imitate a famous musician, raising questions about consent and the right to a likeness.
          - text: An Orrowby poll puts the share of working musicians who have adopted generative tools at 57 percent.
            measure: the share of musicians who use generative tools
            value: 57 percent
      - title: Memo on the record label
        kind: internal
        publisher: Mirrowgate Studios
        date: 2025-06-12
        facts:
          - Mirrowgate estimates that dilution of the royalty pool trimmed streaming income for its songwriters by 4 percent.
          - Separating old recordings into individual instruments allowed Mirrowgate to remaster 120 pieces of music from its archive.

  - name: Writing and publishing
    prominence: wider
    aliases: [publishing industry, book publishing, novelist, copywriter, copywriting, creative writing, literature and publishing, literary translator]
    scope: Language models in books, advertising copy and translation, and authors' rights
    facets: [Automated copywriting, Generated titles in book publishing, Licensing deals for novelists]
    gap: backlist licensing terms
    drift: Writing and publishing a family memoir is a popular project for people in retirement.
    documents:
      - title: Words by the yard
        kind: news
        publisher: Lanterne Arts Review
        date: 2024-03-16
        facts:
          - Language models draft routine marketing text quickly, which has reduced demand for some kinds of freelance copywriting.
          - Online shops have received waves of generated titles, making discovery harder for newcomers to book publishing.
      - title: Old books, new uses
        kind: paper
        publisher: Quillhaven Institute
        date: 2024-12-11
        facts:
          - Licensing a backlist for model training raises disputes in book publishing, since older contracts never foresaw those terms.
          - Literary translators are increasingly asked to correct machine drafts, often for lower pay than a fresh translation earns.
      - title: At the author's desk
        kind: news
        publisher: Orrowby Trade Journal
        date: 2025-03-21
        facts:
          - Some novelists use chatbots to test plots and brainstorm names while keeping the prose itself their own.
          - Synthetic narration lets the publishing industry offer audio editions of titles that could never repay a studio recording.
      - title: Memo on author contracts
        kind: internal
        publisher: Mirrowgate Studios
        date: 2025-08-04
        facts:
          - Mirrowgate offered its novelists half of any backlist licensing income, and 61 percent accepted those terms.
          - Checking generated drafts takes Mirrowgate copywriters about a third of the time that the drafting tool saves.

  - name: Film and television
    prominence: wider
    aliases: [film, television, TV, movie, cinema, filmmaking, screenwriter]
    scope: Synthetic effects, dubbing and scripts, and the rights of screen performers
    facets: [Visual effects in film, Television dubbing, Screenwriters and generated scripts]
    gap: performer replica clauses
    drift: Film and television listings appear in most weekend newspapers along with short reviews.
    documents:
      - title: Younger faces on screen
        kind: news
        publisher: Lanterne Arts Review
        date: 2024-02-03
        facts:
          - Machine learning helps film crews to make actors look younger and to remove unwanted objects from a shot.
          - Automated dubbing can match lip movements to another language, helping television series to travel to new audiences.
      - title: Bargaining over likeness
        kind: paper
        publisher: Quillhaven Institute
        date: 2024-08-27
        facts:
          - Unions for film performers have bargained for clauses that require consent and payment before a digital replica is used.
          - Screenwriters have sought guarantees that generated material will leave their credit and their pay intact.
      - title: Storyboards that move
        kind: news
        publisher: Orrowby Trade Journal
        date: 2025-03-27
        facts:
          - Directors use generated clips to preview a movie scene cheaply before committing a crew to the location.
          - Keeping a character consistent across many shots remains a challenge for generated video in long television dramas.
      - title: Memo on casting contracts
        kind: internal
        publisher: Mirrowgate Studios
        date: 2025-07-24
        facts:
          - Every Mirrowgate film contract now has a replica clause, which pays the performer a day rate for each reuse.
          - Automated masking shortened effects schedules on the latest Mirrowgate television series by eleven days per episode.

  - name: Video games
    prominence: fringe
    aliases: [gaming, game development, game studio, game developer]
    scope: Generated worlds, characters and dialogue, and how players respond to them
    facets: [Generated assets in video games, Unscripted video game characters, Automated testing in game development]
    gap: storefront disclosure rules
    drift: Video games are sold for consoles, computers and phones, and prices usually drop after the first year.
    documents:
      - title: Worlds made to measure
        kind: news
        publisher: Lanterne Arts Review
        date: 2024-05-24
        facts:
          - Video games have long built landscapes by algorithm, and generative models extend that habit to textures and dialogue.
          - A small game studio can prototype with generated assets and replace them with handmade ones before release.
      - title: Telling the players
        kind: paper
        publisher: Quillhaven Institute
        date: 2024-07-22
        facts:
          - Disclosure rules on some storefronts require game developers to tell buyers when generated content is included.
          - Characters who improvise can make video games feel alive, but they may contradict the story or offend players.
      - title: Bots on the test bench
        kind: news
        publisher: Orrowby Trade Journal
        date: 2025-03-24
        facts:
          - Automated players help game development by exploring levels overnight and flagging places where a character gets stuck.
          - Voice actors in video games worry that recordings from one role could be used to synthesise later ones.
      - title: Memo on the spring release
        kind: internal
        publisher: Mirrowgate Studios
        date: 2025-10-04
        facts:
          - After a storefront disclosure about generated scenery, 8 percent of reviews for one Mirrowgate video game criticised it.
          - Generated crowd chatter gave the Mirrowgate game studio 9000 background lines for the price of 700 recorded ones.

lookups:
  - question: Who won the Lanterne Prize in 2025?
    phrases: [Lanterne Prize, Lanterne award]
    answer: Judges gave the 2025 Lanterne Prize to the Ashgrove Lamp Collective for a mural painted with a robotic arm.
    document:
      title: A collective takes the prize
      kind: news
      publisher: Lanterne Arts Review
      date: 2025-12-10
  - question: How many people does Mirrowgate Studios employ?
    phrases: [Mirrowgate Studios employ, Mirrowgate employ, Mirrowgate headcount]
    answer: Staff numbers at Mirrowgate stand at 340 people, spread across three buildings beside the old canal basin.
    document:
      title: Mirrowgate moves house
      kind: news
      publisher: Lanterne Arts Review
      date: 2025-12-19
