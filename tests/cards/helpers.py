def card(id="shop.cart", *fields, scope="module", prefix="# ", role="Hold the items of one order."):
    body = [f"id={id}", f"role={role}", *fields, "stability=contract"]
    return "".join(f"{prefix}{line}\n" for line in (f"llmnav/1 {scope}", *body, "/llmnav"))
