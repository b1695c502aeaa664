"""Train a tiny English pipeline: `train_tiny_stanza.py TREEBANK FOLDER`, in Stanza's environment."""

import json
import sys
from pathlib import Path

from stanza.models import lemmatizer, parser, tagger, tokenizer

treebank, folder = sys.argv[1], Path(sys.argv[2])
sentences = [
    [line.split("\t")[1] for line in block.splitlines()]
    for block in Path(treebank).read_text().split("\n\n")
    if block.strip()
]
paragraphs = [sentences[start : start + 4] for start in range(0, len(sentences), 4)]
Path("text").write_text("\n\n".join(" ".join(word for sentence in each for word in sentence) for each in paragraphs))
labels = [
    "0".join("0" * (len(word) - 1) + ("2" if word == "." else "1") for sentence in each for word in sentence)
    for each in paragraphs
]
Path("labels").write_text("\n\n".join(labels))
Path("mwt.json").write_text("[]")


def train(module, name, options):
    (folder / "en" / name).mkdir(parents=True)
    where = ["--save_dir", str(folder / "en" / name), "--save_name", "tiny.pt"]
    module.main([*options.split(), *where, "--shorthand", "en_tiny", "--mode", "train", "--cpu"])


data = f"--train_file {treebank} --eval_file {treebank}"
network = f"{data} --lang en --no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --num_layers 1"
network += " --dropout 0 --word_dropout 0 --max_steps 60 --eval_interval 60 --optim adam --lr 0.01 --batch_size 100"
train(
    tokenizer,
    "tokenize",
    f"--lang en --txt_file text --label_file labels --dev_txt_file text --dev_label_file labels "
    f"--dev_conll_gold {treebank} --mwt_json_file mwt.json --conll_file predicted "
    "--steps 60 --eval_steps 60 --hidden_dim 32 --max_seqlen 100 --lr0 0.01",
)
train(tagger, "pos", network)
train(lemmatizer, "lemma", f"{data} --dict_only --output_file predicted")
train(parser, "depparse", network)

steps = ("tokenize", "pos", "lemma", "depparse")
language = {step: {"tiny": {}} for step in steps} | {
    "lang_name": "English",
    "packages": {"tiny": dict.fromkeys(steps, "tiny")},
}
(folder / "resources.json").write_text(json.dumps({"en": language}))
