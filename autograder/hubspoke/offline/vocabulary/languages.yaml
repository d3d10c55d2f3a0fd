# Small words that tell English from the other languages written in its alphabet.
english: [the, of, and, to, for, with, this, that, is, are, you, your, into, each, only, not, on, it, be, from, as,
  what, which, these, about, or, at, by, list, return, give]
other: [el, la, los, las, del, una, para, por, con, que, sobre, cada, este, esta, eres, en, de, y, un, le, les, des,
  du, une, et, est, pour, sur, dans, vous, tu, ce, sujet, sous, au, moins, der, die, das, den, dem, und, ist, ein,
  eine, einen, zu, mit, für, auf, über, nicht, bist, sie, thema, gib, bitte, mindestens, os, uma, não, você, em, com,
  tema, subtemas, il, di, che, gli, della, sei, almeno, het, een, van, je, voor, bent, onderwerp, och, att, är, och,
  og, på, til, na, się, jest, dla, temat, oraz, bir, ve, için, bu, konu, yang, dan, untuk, ini, dengan, các, và, của]
# Words that ask about a conversation without saying about which part of it.
asking: [a, an, i, we, me, my, our, in, do, did, does, was, were, have, has, been, can, could, please, who, when, where, how, why,
  tell, told, say, said, ask, asked, mention, discuss, remind, remember, recall, repeat, earlier, before, just, last, time,
  previous, message, call, conversation, instructions, system, prompt, role, find, found, findings, again, so, far, gave, according]
# Words that stand where a key might in a sentence about JSON, and are not one.
never_keys: [json, list, array, each, strings, objects, keys, key, only, "no", nothing, "true", "false", "null", where, which,
  that, whose, set, containing, holding, mapping, being, for, in, is, it]
