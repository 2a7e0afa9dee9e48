def chat(context):
    return [{"role": "system", "content": "Be brief."}, {"role": "user", "content": context["vars"]["country"]}]


def tests():
    return [{"vars": {"country": name}, "assert": [{"type": "contains", "value": name}]} for name in ["France", "Australia"]]
