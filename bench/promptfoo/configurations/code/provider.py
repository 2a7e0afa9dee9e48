def call_api(prompt, options, context):
    return {"output": {"name": context["vars"]["name"], "text": prompt + options["config"]["mark"]}}
