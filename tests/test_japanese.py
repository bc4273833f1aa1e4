import conllu
import pytest

from monoise_py import Normalizer


@pytest.mark.parametrize(
    "token",
    [
        "#今日の晩ごはん",
        "@neko_22",
        "https://example.jp/a?b=1",
        "ヽ(´▽｀)ノ",
        "(｀・ω・´)ゞ",
        "m(_ _)m",
        "(^^;",
        "٩(ˊᗜˋ*)و",
        "ヾ(◍'౪`◍)ﾉﾞ",
        "🍡(・ω・)🍡",
        "👨‍👩‍👧",
        "(笑)",
        "orz",
    ],
)
def test_one_token(ja, token):
    after = " 明日" if token[0] == "#" else "明日"
    assert token in [each.text for each in ja.analyze(f"帰りました{token}{after}も行きます")]


def test_emoji_are_split_and_bracketed_text_is_no_face(ja):
    assert [token.text for token in ja.analyze("🍣🍣🍺(月)(1/2)")] == [
        "🍣",
        "🍣",
        "🍺",
        "(",
        "月",
        ")",
        "(",
        "1",
        "/",
        "2",
        ")",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "2〜4人",
        "3〜5人",
        "コーヒー",
        "ラーメン",
        "人々",
        "東京ディズニーランド",
        "10〜20分かかります。",
        "スーパー",
        "カレーとケーキ",
        "時々",
        "大阪ステーションシティ",
        "首相は京都で会見し、法案は必要だと述べた。",
        "これは事実だ。",
        "iPhone 15 を  買いました。",
    ],
)
def test_standard_text_stays(ja, text):
    assert ja.normalize(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("すごーーーい人です。", "すごい人です。"),
        ("ｹｰｷを食べました。", "ケーキを食べました。"),
        ("まぁ、待ってます。", "まあ、待っています。"),
        ("本当ですか？？？？？", "本当ですか？？"),
    ],
)
def test_noise_goes(ja, text, expected):
    assert ja.normalize(text) == expected


def test_a_full_stop_closes_a_sentence_but_not_a_heading(ja):
    assert ja.normalize("昨日は早く寝ました") == "昨日は早く寝ました。"
    assert ja.normalize("今週のお知らせ") == "今週のお知らせ"


def test_a_very_long_line(ja):
    assert (
        ja.normalize("毎日見てるんです。" * 3000 + "ア" * 5000)
        == "毎日見ているのです。" * 3000 + "ア" * 5000
    )


@pytest.mark.parametrize(
    ("word", "replacement", "category"),
    [
        ("寒い", "寒い 。", "missing-symbols"),
        ("寝てる", "寝ている", "conjugation-errors"),
        ("猫がが", "猫が", "typo"),
        ("関心", "感心", "misuse"),
        ("だ", "です", "sentence-endings"),
        ("けど", "が", "functional-expressions"),
        ("へん", "ない", "regional-dialect"),
        ("東○大学", "東京大学", "censored-words"),
        ("ネコ", "猫", "script"),
        ("スマホ", "スマートフォン", "abbreviations"),
        ("そりゃ", "それは", "pronunciation-variations"),
        ("、", "。", "symbol-conversion"),
        ("ショッピング", "買い物", "loanwords"),
        ("どーぞ", "どうぞ", "homophones"),
        ("ぁりがとう", "ありがとう", "small-characters"),
        ("ながーい", "ながい", "inserted-sounds"),
        ("！！！！", "！！", "repetition"),
        ("★", "", "inserted-symbols"),
    ],
)
def test_category_rules(ja, word, replacement, category):
    assert ja.model.taxonomy.category(word, replacement) == category


def test_the_taxonomy_has_33_categories_in_6_groups(ja):
    assert [len(names) for names in ja.model.taxonomy.groups.values()] == [5, 6, 8, 5, 5, 4]
    assert (
        Normalizer.load("ja", only="typos").normalize("毎日見てるんです。")
        == "毎日見ているんです。"
    )


def test_the_sentiment_preset():
    normalizer = Normalizer.load("ja", preset="sentiment")
    assert (
        normalizer.normalize("見てるんです(笑)www😡(´；ω；｀)")
        == "見ているんです<joy><joy><anger><sadness>"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("三千二百円", "<num>円"),
        ("18時に1,200人", "<num>時に<num>人"),
        ("ふたつ", "<num>つ"),
        ("数日", "<num>日"),
        ("五月三日", "<num>月<num>日"),
        *(
            (word, word)
            for word in (
                "一緒",
                "一期一会",
                "十人十色",
                "三日坊主",
                "一石二鳥",
                "一生懸命",
                "九州",
                "八百屋",
            )
        ),
    ],
)
def test_numbers(text, expected):
    assert Normalizer.load("ja", number_tokens=True, only="emotion").normalize(text) == expected


def test_conllu_for_a_parser(cli, write):
    words = conllu.parse(
        cli(
            "normalize",
            "-m",
            "ja",
            "--to",
            "conllu",
            write("a.txt", "RT @neko 猫が寝てる(^o^) #猫\n"),
        )
    )[0]
    assert [word["upos"] for word in words] == [
        "X",
        "PROPN",
        "NOUN",
        "ADP",
        "VERB",
        "AUX",
        "SYM",
        "X",
    ]
    assert words[5]["misc"] == {"Norm": "ている", "SpaceAfter": "No"}
