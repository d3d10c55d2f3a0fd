# Model-written teaching material. Statements about the real world are general. Every publisher, every
# named organisation and every figure credited to one is made up. The format is in docs/topics.md.
format: 1
name: why customers close their bank accounts
aliases: [close accounts, close their accounts, close an account, close bank accounts, close their bank accounts, close a bank account, account closures, account attrition, bank churn, bank attrition, bank customer churn, customer churn, customer attrition, bank customers leave, leave their bank, leave the bank, leaving banks]
areas_stand_alone: false
areas:
  - name: Fees and charges
    prominence: obvious
    aliases: [fee, overdraft, bank charges]
    scope: Monthly and penalty charges, and how people react when they rise
    facets: [Monthly maintenance fees, Overdraft fees, Foreign transaction fees]
    gap: waiver eligibility thresholds
    drift: University tuition fees vary widely by country and by course, and many students borrow to pay them.
    documents:
      - title: The price of a current account
        kind: news
        publisher: Corvenna Ledger
        date: 2024-04-17
        facts:
          - Unexpected fees annoy account holders more than advertised ones, and a single surprise can prompt a move.
          - People on low incomes pay overdraft penalties most often, because their balances sit closest to zero.
      - title: A survey of people who left
        kind: paper
        publisher: Pellingham Consumer Institute
        date: 2024-11-24
        facts:
          - text: The Pellingham survey found that 34 percent of former Fennowick customers gave fees as their main reason for going.
            measure: the share of leavers who blame fees
            value: 34 percent
          - Eligibility for a fee waiver often rests on a minimum balance, so people just below the threshold feel penalised.
      - title: Small print abroad
        kind: news
        publisher: Tavermouth Money Weekly
        date: 2025-01-15
        facts:
          - Travellers notice foreign transaction fees on returning home and often move their holiday spending to another card.
          - Sending a warning before an overdraft begins gives people time to move money and softens their resentment.
      - title: Memo on exit interviews
        kind: internal
        publisher: Fennowick Bank
        date: 2025-08-08
        facts:
          - text: Exit interviews at Fennowick show 21 percent of departing customers naming fees as the chief cause of their decision.
            measure: the share of leavers who blame fees
            value: 21 percent
          - Lowering the balance threshold for a fee waiver kept 3100 Fennowick households that had been expected to go.

  - name: Interest rates
    prominence: obvious
    aliases: [savings rate, deposit rate, bonus rate]
    scope: What savers earn on their balances, and when they move them
    facets: [Savings rates for loyal customers, Introductory bonus rates, Fixed-term deposit rates]
    gap: maturity date outflows
    drift: Interest rates on government bonds move in the opposite direction to the prices of those bonds.
    documents:
      - title: Savers start to look around
        kind: news
        publisher: Corvenna Ledger
        date: 2024-06-15
        facts:
          - When interest rates rise, savers compare returns more often and move idle balances to whoever pays best.
          - Lenders tend to raise savings rates more slowly than loan prices, which long-standing depositors come to resent.
      - title: When deposits move
        kind: paper
        publisher: Pellingham Consumer Institute
        date: 2024-09-01
        facts:
          - Outflows cluster around the maturity date of fixed bonds, when savers see the deposit rate offered for another term.
          - Holders of large balances react most sharply to interest rates, since a small difference is worth more to them.
      - title: The teaser runs out
        kind: news
        publisher: Tavermouth Money Weekly
        date: 2025-03-24
        facts:
          - An introductory bonus rate attracts money quickly, but much of that money departs once the first year ends.
          - Comparison websites have made savings rates easy to rank, which weakens the habit of staying with one provider.
      - title: Memo on maturing bonds
        kind: internal
        publisher: Fennowick Bank
        date: 2025-11-13
        facts:
          - Fennowick saw outflows of 28 percent at maturity when its deposit rate trailed the market by half a point.
          - Telephoning savers with a better interest rate before their bonds matured retained 46 percent of those Fennowick reached.

  - name: Branch closures
    prominence: wider
    aliases: [branch closing, bank branch, local branch, rural branch, branch network]
    scope: What happens to loyalty when the nearest counter shuts for good
    facets: [Rural branch closures, Bank branches and small businesses, Alternatives to the local branch]
    gap: rural journey times
    drift: Branch closures in a code repository are best done after the changes have been merged.
    documents:
      - title: Another counter goes dark
        kind: news
        publisher: Corvenna Ledger
        date: 2024-01-22
        facts:
          - Many countries have seen bank branches dwindle as everyday payments have moved to cards and online transfers.
          - Older people rely most on a local branch, and some follow a counter to whichever provider still has one.
      - title: How far is too far
        kind: paper
        publisher: Pellingham Consumer Institute
        date: 2024-11-06
        facts:
          - Longer journey times after rural branch closures fall hardest on residents who depend on buses or neighbours for lifts.
          - Shopkeepers who handle cash value a local branch for paying in takings and collecting change each day.
      - title: Shared counters on the high street
        kind: news
        publisher: Tavermouth Money Weekly
        date: 2025-01-19
        facts:
          - Shared banking hubs and post office counters can replace the basic transactions that a bank branch once handled.
          - Early notice of branch closures, with personal help to adjust, makes regular visitors more likely to stay.
      - title: Memo on the northern towns
        kind: internal
        publisher: Fennowick Bank
        date: 2025-07-16
        facts:
          - Where rural branch closures pushed journey times past forty minutes, Fennowick lost 12 percent of nearby account holders.
          - A weekly van visiting towns dropped from the Fennowick branch network served 850 people in its first quarter.

  - name: Mobile app
    prominence: wider
    aliases: [app, mobile banking, digital banking, online banking]
    scope: Reliability and ease of use when people manage money by phone
    facets: [Mobile app outages, Mobile app features, Mobile app accessibility]
    gap: payday login lockouts
    drift: A mobile app for a puzzle game usually earns its money from advertisements and optional purchases.
    documents:
      - title: The bank in your pocket
        kind: news
        publisher: Corvenna Ledger
        date: 2024-01-10
        facts:
          - For many younger adults the mobile app is their whole relationship with a bank, so its quality shapes loyalty.
          - Instant spending alerts and card freezing have become features that people expect from any banking app.
      - title: What an outage does
        kind: paper
        publisher: Pellingham Consumer Institute
        date: 2024-12-14
        facts:
          - Login lockouts on payday damage confidence in an app most, because rent and bills fall due that morning.
          - Small text and poor screen reader support make mobile banking hard for people with impaired sight.
      - title: Stars and reviews
        kind: news
        publisher: Tavermouth Money Weekly
        date: 2025-04-25
        facts:
          - App store ratings are public, so a clumsy update can put off newcomers as well as existing users.
          - People often try a second provider's app for daily spending long before they move their salary across.
      - title: Memo on the March outage
        kind: internal
        publisher: Fennowick Bank
        date: 2025-07-21
        facts:
          - Fennowick staff traced a spike in departures to app lockouts on one March payday.
          - Adding fingerprint login to the Fennowick app cut password resets by 58 percent within six months of release.

  - name: Customer service
    prominence: wider
    aliases: [customer support, call centre, call center, complaint, helpline]
    scope: How staff handle questions and grievances, and how long people wait
    facets: [Call centre waiting times, Complaint handling, Customer service by chatbot]
    gap: repeat contact tallies
    drift: Customer service in restaurants begins with a warm greeting and a clean table.
    documents:
      - title: Please hold the line
        kind: news
        publisher: Corvenna Ledger
        date: 2024-03-04
        facts:
          - Long waits for a call centre turn small problems into grievances that people remember when choosing where to bank.
          - A complaint settled quickly and fairly can restore much of the goodwill that the original problem destroyed.
      - title: Telling the story twice
        kind: paper
        publisher: Pellingham Consumer Institute
        date: 2024-12-12
        facts:
          - Repeat contact about one issue is a strong sign that customer service is about to lose someone.
          - Most unhappy account holders never lodge a formal complaint, so official counts understate how many are dissatisfied.
      - title: The chatbot will see you now
        kind: news
        publisher: Tavermouth Money Weekly
        date: 2025-04-08
        facts:
          - Chatbots speed up routine customer support but frustrate people when they block the way to a human adviser.
          - Staff on a helpline resolve more cases at once when they have authority to grant small refunds themselves.
      - title: Memo on the phone queue
        kind: internal
        publisher: Fennowick Bank
        date: 2025-10-24
        facts:
          - Fennowick tallies show that people making a third contact with the call centre departed at four times the usual rate.
          - Offering a callback on the Fennowick helpline reduced abandoned calls from 19 percent to 7 percent in a year.

  - name: Competitor offers
    prominence: wider
    aliases: [competitor, switching bonus, switching incentive, challenger bank, neobank, rival bank]
    scope: Cash rewards and perks that tempt people to move somewhere else
    facets: [Cash switching bonuses, Challenger bank perks, Competitor cashback schemes]
    gap: serial switcher retention
    drift: Competitor offers in a house sale are usually kept confidential by the estate agent.
    documents:
      - title: Paid to move
        kind: news
        publisher: Corvenna Ledger
        date: 2024-03-09
        facts:
          - A cash switching bonus gives mildly dissatisfied people the push they need to move their main account.
          - Automatic transfer of direct debits makes a competitor easier to join, removing a chore that once kept people put.
      - title: Who takes the money
        kind: paper
        publisher: Pellingham Consumer Institute
        date: 2024-12-26
        facts:
          - Retention is weak among serial switchers, who collect one switching incentive and soon move on to the next.
          - A challenger bank with low overheads can offer perks that older institutions find expensive to match.
      - title: Cashback and word of mouth
        kind: news
        publisher: Tavermouth Money Weekly
        date: 2025-01-08
        facts:
          - text: Tavermouth analysts estimate that a competitor drew 8700 customers away from Fennowick with its spring cash promotion.
            measure: the number of customers lost in the spring campaign
            value: 8700
          - Cashback on household bills lets a rival bank remind people every month of what they gained by moving.
      - title: Memo on the spring campaign
        kind: internal
        publisher: Fennowick Bank
        date: 2025-07-20
        facts:
          - text: Transfer records at Fennowick count 5200 people lost to one competitor over the course of the spring campaign.
            measure: the number of customers lost in the spring campaign
            value: 5200
          - Retention of serial switchers who took the Fennowick switching bonus stood at 31 percent after twelve months.

  - name: Fraud and trust
    prominence: fringe
    aliases: [fraud, scam, identity theft]
    scope: Confidence after money is stolen or an honest payment is blocked
    facets: [Scam reimbursement, False fraud alerts, Identity theft recovery]
    gap: victim reimbursement delays
    drift: Art fraud is often uncovered by testing whether the pigments existed in the painter's lifetime.
    documents:
      - title: After the money vanishes
        kind: news
        publisher: Corvenna Ledger
        date: 2024-05-13
        facts:
          - People hit by fraud judge their bank largely by how they are treated in the first few days.
          - Criminals running a scam often pose as bank staff, which makes genuine messages harder for people to believe.
      - title: Waiting for a refund
        kind: paper
        publisher: Pellingham Consumer Institute
        date: 2024-12-01
        facts:
          - Delays in reimbursement after a scam can do more harm to a victim's loyalty than the theft itself.
          - Overcautious fraud checks decline honest purchases, and the embarrassment at the till drives some people to other cards.
      - title: Starting again
        kind: news
        publisher: Tavermouth Money Weekly
        date: 2025-03-19
        facts:
          - Recovering from identity theft can take months, and some people prefer a fresh start with a different provider.
          - Checking a payee's name before a transfer helps to stop fraud that relies on altered invoices.
      - title: Memo on refund times
        kind: internal
        publisher: Fennowick Bank
        date: 2025-06-01
        facts:
          - Fennowick kept 91 percent of fraud victims repaid within two days, against 63 percent where reimbursement took weeks.
          - A warning screen shown before large transfers reduced scam losses at Fennowick by 17 percent over one year.

lookups:
  - question: What is the central bank's current interest rate?
    phrases: [central bank's current, bank's current interest, current central bank]
    answer: In the fictional republic of Corvenna, the central bank holds its policy interest rate at 3.75 percent.
    document:
      title: Corvenna holds its rate
      kind: news
      publisher: Corvenna Ledger
      date: 2025-12-12
  - question: When was Fennowick Bank founded?
    phrases: [Fennowick Bank founded, Fennowick founded, founding of Fennowick]
    answer: Wool merchants founded Fennowick in 1887 as a savings society, and it gained a banking licence forty years later.
    document:
      title: A lender looks back
      kind: news
      publisher: Corvenna Ledger
      date: 2025-10-24
