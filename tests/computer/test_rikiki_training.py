from bot.games.rikiki.computer.policy import fitted
from tools.training.rikiki import train


def test_the_training_script_fits_networks_shaped_like_the_shipped_ones():
    def shapes(policy):
        return {stack: [layer.shape for layer in layers] for stack, layers in policy.stacks.items()}

    learner = train(rounds=2)
    assert shapes(learner) == shapes(fitted())
    assert learner.tape == []
