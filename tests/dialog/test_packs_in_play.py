def test_packs_lists_them_by_text_and_by_call(make_rig, tmp_path):
    (tmp_path / "Pets.csv").write_text("Question,Answer\nWhich purrs?,cat\nWhich barks?,\n")
    ann = make_rig(wordline_packs_dir=tmp_path).player("Ann")
    assert "PETS, SPACE. To play one, text NEW QUIZ PACK PETS" in ann.text("packs")
    ann.ring()
    assert "pets, space" in ann.say("Packs.")
