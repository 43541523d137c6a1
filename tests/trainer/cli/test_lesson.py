def test_an_unknown_tale_is_refused_with_the_list_and_nothing_is_made(tenpigs, home):
    result = tenpigs("lesson", "cinderella", "--learner", "Mia")
    assert result.code == 1
    assert "“cinderella”" in result.err
    assert "snow-white" in result.err
    assert not home.exists()
