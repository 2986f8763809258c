import kirkwood


def act(observation: kirkwood.Floats) -> kirkwood.Floats:
    seen = kirkwood.named(observation)
    targets = [seen["ships"][0], *seen["asteroids"][seen["asteroids"]["iron"] == 0]]
    target = next((each for each in targets if each["present"]), targets[0])
    x, y, z = target["direction"] + target["velocity"] / 1.8  # A shot flies at 180 m/s.
    thrust = (0, 0, -1 if target["distance"] > 0.3 else 0)
    return kirkwood.action(thrust=thrust, turn=(3 * y, -3 * x, 0), fire=z < -0.9)
