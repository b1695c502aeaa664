# The lemmas that the labels leave open: English, then German, Dutch, Spanish and French. Each list is used in one
# place in a tree, where the languages do not clash.
copulas: be am are is was were sein zijn ser estar être
auxiliaries: be have do get to
passive_auxiliaries: be get werden worden ser
agent_prepositions: by von durch door por par
verbs_as_prepositions: accord base compare concern depend exclude follow include owe regard
preposition_ends: of to
# Spanish marks a person as the object with it.
object_prepositions: a al
# These follow "by" in a passive, and do nothing. An idiom has no article: "sent by car", but "hit by a car".
idioms: >-
  accident air boat bus car chance coincidence comparison contrast default definition design dint e-mail email force hand
  mail mistake name phone post rail reason sea telephone train virtue way
  ejemplo unanimidad mayoría exemple contre conséquent ailleurs
measures: percent % margin vote mean means vez parte ciento motivo razón suite
times: >-
  second minute hour day week weekend month quarter year decade century time date deadline moment point stage age
  morning noon midday afternoon evening night nightfall midnight dawn dusk daybreak sunrise sunset today tomorrow tonight
  yesterday spring summer autumn fall winter christmas easter beginning start middle end year-end
  monday tuesday wednesday thursday friday saturday sunday january february march april may june july august september
  october november december jan. feb. aug. sept. oct. nov. dec. a.m. p.m. o'clock bc ad bce ce
  woche monat jahr anfang beginn dag maand jaar día semana mes año tiempo mañana noche jour semaine mois année
# "The day he left", "the fact that he left": the noun fills no gap in the clause. Nor does one of `times`.
gapless_nouns: >-
  way reason place manner extent fact idea belief hope sign doubt evidence chance possibility feeling impression news
  instant period occasion
# "The day that he spent there": with these, it does.
spending: spend waste lose
# "The tools that they need to do it": these have the gap, though another verb follows.
used_for: need require take use

relative_pronouns: that which who whom der welcher die dat welk wie que quien cual qui lequel
# Even where the parser finds no noun for them, these are not themselves who does a thing.
only_relative: which que qui cual lequel
wh_words: which who whom whose what where when why whereby wherein how whether
# "Two of the soldiers": the noun after "of" is the argument.
quantifiers: >-
  all any both each either neither few fewer half many more most much none one several some lot dozen hundred thousand
  million plenty
partitive_prepositions: of
# They make one name of two: "Bank of England".
name_links: of

# "Promised the town to close it": the subject closes it, not the town.
subject_control: promise vow threaten use spend take begin start versprechen drohen prometer promettre beloven
# "Asked the mayor to close it": the object closes it. After any other verb with an object, nobody is known to.
object_control: >-
  advise allow appoint ask assign assist authorise authorize beg believe bid call catch cause challenge choose coerce
  command commission compel consider convince dare direct drive elect employ empower enable encourage enlist entitle
  entreat expect feel find forbid force get have hear help hire implore induce inspire instruct intend invite keep lead leave
  let make motivate name need notice oblige observe order pay permit persuade prefer press pressure prompt push recruit
  remind request require see select send set stop teach tell tempt train trust urge want warn watch wish
  bitten zwingen auffordern lassen laten dwingen vragen obligar dejar invitar instar obliger inviter laisser
# "The pilot is able to land": the subject lands. Not so in "the plane is easy to land", or "it is wise to land".
control_adjectives: >-
  able unable loathe suppose supposed about afraid anxious apt bound careful certain content delighted desperate destined determined due eager
  eligible fit free glad happy inclined keen liable likely loath lucky pleased poised prepared prone proud quick ready
  reluctant resolved set slow sorry sure surprised unlikely unwilling willing
# "The job involves lifting boxes": somebody else lifts them.
without_control: advise advocate allow encourage entail include involve mean permit prohibit recommend require say suggest
# "It will pass, she said": only these govern a clause that comes before them.
reporting: >-
  add admit announce answer argue ask believe claim continue cry declare exclaim explain insist note observe remark reply
  report say state suppose tell think warn whisper write
# These can come before their subject, after a quotation.
speaking: >-
  add answer ask begin continue cry exclaim inquire interrupt murmur mutter observe rejoin remark repeat reply resume retort
  return roar say scream shout sigh think whisper
# "Prevented it from passing": these govern a clause through a preposition.
preventing: accuse ban bar deter discourage dissuade forbid keep prevent prohibit refrain stop suspect

negative_conjunctions: nor noch ni
negators: not n't never neither nor nicht nie niemals weder niet nooit nunca jamás tampoco ne pas jamais
# Before a noun, and in Spanish before a verb.
negative_determiners: no neither kein geen ninguno ningún aucun nul
negative_pronouns: nobody no-one noone nothing none neither niemand nichts niets nadie nada ninguno personne rien aucun
# "Not only" denies nothing.
focus_words: only just merely simply least nur alleen sólo solo seulement
# "No longer" does.
continuing_words: long longer more
privatives: without ohne zonder sin sans
alternatives: or nor
# Between two verbs, in any language.
either: or oder ou o
contrasts: but yet aber sondern maar pero sino mais
modals: >-
  can could may might must ought shall should will would können müssen dürfen sollen wollen mögen möchten kunnen moeten mogen
  willen zullen poder deber pouvoir devoir
future_modals: will shall zullen

# With a hyphen they make one word, whatever the parser made of it.
prefixes: anti co counter de e ex inter mis multi non out over post pre pro re self semi sub un under vice

# English verbs by how often an active use has an object, of those seen 25 times in 20 million parsed words.
# The lists are fixed, so that a clause is read the same in any corpus.

# Under 15% of the time. The noun that such a verb's clause describes is not its object.
intransitive: >-
  abound abstain accede account ache act adhere agree allude amount apologize appear arise arrive awake become behave
  belong blaze bleed boom bounce buzz camp campaign care center centre chat chatter chuckle clash clatter cling coincide
  collaborate collapse collide come comment compete complain comply concur conflict conform consent consist converge
  cooperate cope correlate correspond crash crawl creep crouch culminate cycle deal decay defect depend deteriorate die
  differ disagree disappear discriminate disintegrate dive diverge drift dwell dwindle embark emerge emigrate ensue
  erupt evaporate exist experiment expire explode fade fail fall falter fare flare flicker flit flock flourish flow
  fluctuate focus frown function gasp gaze glance gleam glide glitter go graduate grin groan grow happen hinge hint
  hover huddle hurry immigrate inquire insist interact interfere intervene joke journey jump kneel lag laugh leap lie
  limp linger listen live long look loom lurch march mate materialize matter mature migrate moan object occur opt
  originate pad participate peak peer perish persist pertain plead plod plummet preside prevail proceed progress prosper
  quarrel quiver rain range react reappear rebel rebound recede recur refer refrain reign rejoice rely remain remarry
  reside resort respond rest result retaliate retire retreat return revert revolt revolve ripen rise rocket root rot
  rush scramble scurry seep shine shiver shrink shudder side sigh sit sleep slump smile soar sound sparkle specialize
  sprawl spring squat stagger stand stay stem step stoop stray stride strive stroll struggle stumble subside succumb
  surface surge swarm swim sympathize talk testify thrive tiptoe travel tremble triumph tumble unfold vanish vary veer
  vibrate vote wait walk wander waver weep wink work yawn yearn

# Over 70% of the time, less those that often stand alone, such as "eat". Such a verb shares the next one's object.
transitive: >-
  abandon abolish absorb abuse accept access accommodate accompany accomplish accuse achieve acknowledge acquire acquit
  activate add address administer admire adopt adore adorn advertise advise advocate affect affirm afford aggravate aid
  alarm alert alienate allege alleviate allocate allow ally alter amass amaze ambush amend amplify amuse analyse analyze
  anger annex announce annoy anticipate applaud appoint appraise appreciate appropriate approve approximate arouse
  arrest articulate ascribe assassinate assert assess assign assist assume assure astonish attach attain attempt attend
  attract attribute author authorise authorize average avert avoid await award back balance ban bar base batter bear
  beat befriend behold bequeath besiege bestow betray blame blast bless block board bomb bombard book boost border bore
  borrow bother breach brief bring broadcast broaden brush build bury buy calculate cancel captivate capture carry carve
  cast castigate catch categorize cause cede celebrate cement certify chair challenge champion characterise characterize
  charge charm charter chase chastise cherish choose chronicle cite claim clarify class classify clean clear clutch
  coach cock coin collect colonize comb combine comfort command commemorate commend commission commit compel compile
  complement complete complicate compliment compose comprehend compress comprise compromise compute conceal concern
  concoct condemn condone conduct confer confine confirm confiscate confront confuse congratulate connect conquer
  consider consolidate constitute construct consult consume contact contain contaminate contemplate contest contradict
  contravene control convey convict convince coordinate copy correct cost cover craft crave create credit criticise
  criticize crush cultivate cure cut damage debate deceive declare decorate decry dedicate deem defeat defend defer
  define defy delay delegate deliver demand demolish demonstrate denote denounce deny depict deplete deplore deploy
  depose deposit depress deprive deride describe deserve design designate desire despise destroy detach detail detain
  detect deter determine devastate develop devise devote devour dictate digest dilute direct discard discern discharge
  disclose discontinue discount discourage discover discuss disguise dislike dismiss dispatch displace display disprove
  dispute disregard disrupt distance distinguish distort distress distribute disturb divert divide document dodge
  dominate don donate download draft drag drain drape draw dread dub dump earn eclipse edit educate eject elect elevate
  elicit eliminate elude embarrass embody embrace emit emphasise emphasize employ empty enable enact enclose encode
  encompass encounter encourage endanger endorse endure enforce engineer enhance enjoy enlarge ensure entail entertain
  entitle entreat envisage envision envy equal erect erode eschew escort establish estimate evade evaluate evoke
  exacerbate exaggerate examine excavate exceed exchange excite exclude excommunicate excuse execute exemplify exert
  exhaust exhibit expect expel experience explain exploit explore export expose express extract eye fabricate face
  facilitate fake fancy fascinate fashion fasten father fault favor favour fear feature fetch field file fill film
  finance find fine fire fix flatten flatter flick fling fool forbid force forecast foresee foreshadow forge forgive
  form formulate fortify forward foster found frame free frequent frighten frustrate fuel fulfil fulfill fund furnish
  gain garner generalize generate give glimpse govern grab grant grasp greet grip gross group guarantee guard guide hail
  halt hammer hamper hand handle harbor harbour harm hate haul haunt headline heat heed herald highlight hijack hinder
  hire hit hold honor honour host house hug hurl hurt identify ignite ignore illuminate illustrate imitate impact impair
  impede implement implicate implore imply import impose impress incite include incorporate incur indicate induce infect
  infer inflate inflict influence inform infuriate inhabit inhale inherit inhibit initiate inject injure insert inspect
  inspire install institute instruct insult integrate intercept interest interpret interrupt intersect interview
  intimidate introduce invade invent investigate invite invoke involve isolate issue join judge justify keep kick kidnap
  kill kiss label lack lament launch lay lease lend lessen let license lick lift light like liken limit line link list
  load loan loathe locate lock loosen love lower maintain make manage mandate manifest manipulate manufacture map mark
  market mask master match maximize mean measure mediate mention merit mimic minimize mirror miss mistake mobilize mock
  model modify modulate monitor motivate mourn murder name narrate near necessitate need neglect nick nickname nominate
  notice notify number nurse oblige obscure observe obtain occupy offend offer offset omit oppose orbit order organise
  organize oust outlaw outline outnumber outstrip outweigh overcome overhear overlook overrun oversee overtake overthrow
  overturn overwhelm owe own pack paint parallel pardon park patent patrol pave pen penetrate perceive perfect permit
  persuade petition phone photograph pick picture pierce pile pinch pioneer pitch pity place plan plant pledge plot
  pluck poison poke popularize portray posit position possess post postpone postulate praise precede precipitate
  preclude predate predict prefer prepare prescribe present preserve pressure prevent print probe process proclaim
  produce profess prohibit project prolong promise promote prompt promulgate pronounce propel propose protect prove
  provide provoke publish pump punch punish purchase purse pursue push put question quote raid raise rate ratify read
  reaffirm realise realize reap reassure rebuff rebuild rebuke recall recapture receive recite reclaim recognise
  recognize recollect recommend reconsider reconstruct record recount recruit redeem redefine reduce reference refine
  reflect reform refute regain regard register regret regulate reinforce reinstate reiterate reject rejoin release
  relieve relinquish remind remove rename render renew renounce rent reorganize repair repeal repel replace replicate
  report represent reprise reproach repudiate request require rescue research resemble resent reserve resist resolve
  respect restore restrict restructure retain retract retrieve reveal reverse review revise revisit revive revoke
  revolutionize reward rewrite ridicule risk rival rob round rouse rub ruin sack sacrifice sample sanction satisfy save
  scan schedule scold scorn scour scrap scratch seal secrete secure seek seize select sell send sense sentence set sever
  shake shape share shatter shave shed shield shock shorten shoulder shove show showcase shun sign signal signify
  silence simplify simulate sip skirt slap slash slaughter slay smack smuggle snatch solicit solve sow span spare spark
  spawn spearhead specify spell spend spoil sponsor sport spot spray sprinkle spur squeeze stab stage startle steer
  stimulate store straddle strengthen stress strip stuff subject submit substitute sue suggest suit summarize summon
  supersede supervise supplement supply support suppress surpass surprise surround survey suspend sustain swap symbolize
  synthesize table tackle take target tear telephone tell term test thank threaten throw thrust thwart tie tip tolerate
  top toss total touch tour trace track transcend transfer transform transmit transport trap traverse treat trick
  trigger trouble trust tuck uncover underestimate undergo underlie underline undermine underscore undertake undo unify
  unleash unload unlock unveil update upgrade uphold upset urge use usher utilise utilize utter vacate value verify veto
  view violate voice waive want warn warrant wash waste weaken wear weigh welcome wield wipe withhold withstand witness
  worship wrinkle write yield
